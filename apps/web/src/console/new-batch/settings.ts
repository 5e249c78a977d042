import { pick } from 'es-toolkit/object';
import type { Schemas } from '#libs/client';
import { linesOf } from '../parts/inputs.js';

/** The form as it is typed. */
export interface Settings {
  name: string;
  dataset: string;
  n: string;
  responses: string;
  seed: string;
  criteria: string[];
  pilotSize: string;
  pilotConversations: string;
  leaveOut: string[];
  /** Only those that were edited. */
  guides: Record<string, string>;
}

export interface SettingsProps {
  settings: Settings;
  onChange: (change: Partial<Settings>) => void;
}

/** What decides the sample, and so the plan. */
export function sampleRequestOf(settings: Settings): Schemas['BatchBody'] {
  const conversations = linesOf(settings.pilotConversations);
  return {
    dataset: settings.dataset,
    n: Number(settings.n),
    responses: Number(settings.responses),
    seed: Number(settings.seed),
    criteria: settings.criteria as Schemas['BatchBody']['criteria'],
    pilot_size: settings.pilotSize ? Number(settings.pilotSize) : undefined,
    pilot_conversations: conversations.length > 0 ? conversations : undefined,
    leave_out: settings.leaveOut,
  };
}

export function batchRequestOf(settings: Settings): Schemas['BatchBody'] {
  return {
    ...sampleRequestOf(settings),
    name: settings.name.trim() || undefined,
    guides: pick(settings.guides, settings.criteria),
  };
}
