import type { EventData, Role, Sample } from '#events';
import type { RuleChanges } from '../rules.js';

interface OwnLease {
  person: string;
  lease: string;
}

/** New ids and all that the clock says arrive in the command, so deciding is deterministic. */
export interface CommandData {
  AddPerson: { person: string; name: string; role: Role };
  DeactivatePerson: { person: string };
  ReactivatePerson: { person: string };
  MarkAway: { person: string };
  MarkPresent: { person: string };
  DeclareExposure: { person: string; conversations: string[] };

  RegisterDataset: EventData['DatasetImported'];
  StoreJudgeLabels: EventData['JudgeLabelsStored'];
  CreateBatch: {
    created: EventData['BatchCreated'];
    sample: Sample;
    /** How many batches there were when the sample was drawn: their partitions bear on it. */
    earlierBatches: number;
  };
  CloseBatch: { batch: string };
  ChangeRules: { changes: RuleChanges };
  /** What a writer does first: it records a new version of the rules, and retries all routing. */
  Resume: Record<never, never>;

  /** `lease` is the id to use if the person has not had the chosen task before. */
  ServeNext: OwnLease;
  SubmitAnswer: OwnLease & { answer: unknown };
  AmendAnswer: OwnLease & { answer: unknown };
  DeferTask: OwnLease;
  Recuse: OwnLease & { reason: string };
  RetractAnswer: { lease: string; reason: string };
  RetractAnswersOf: { person: string; batch: string | null; reason: string };

  PassTime: {
    /** When a person was last heard from, in epoch milliseconds: heartbeats are not events. */
    lastSeenMs: (person: string) => number;
    leaseIdleMs: number;
    awayAfterMs: number;
  };
}

export type CommandOf<Type extends keyof CommandData> = {
  [Each in Type]: { type: Each } & CommandData[Each];
}[Type];

export type Command = CommandOf<keyof CommandData>;
