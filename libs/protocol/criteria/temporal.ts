import { z } from 'zod';
import {
  foldText,
  shownTimestamps,
  TEMPORAL_VERDICTS,
  type TemporalStatus,
  type TemporalVerdict,
  tierOf,
} from '../material.js';
import type { Criterion, Judgment } from './criterion.js';
import {
  anyText,
  messagesSchema,
  NO_JUDGE_OUTPUT,
  readsSource,
  revealsSource,
  shownMessages,
} from './parts.js';

export const STATUS_OF_TEMPORAL_VERDICT: Record<TemporalVerdict, TemporalStatus> = {
  match: 'adequate',
  'wrong-time': 'incorrect',
  indeterminate: 'missing',
  'not-time-dependent': 'not_required',
};

/** Stated times are compared without regard to case and spacing. */
export function normalizeTime(time: string): string {
  return foldText(time).toLowerCase();
}

interface Anchor {
  requires_time: boolean;
  cannot_tell?: true;
  time?: string;
}

const anchor = z
  .strictObject({
    requires_time: z.boolean(),
    cannot_tell: z.boolean().nullish(),
    time: anyText.nullish(),
  })
  .transform(({ requires_time, cannot_tell, time }, context): Anchor => {
    const statesTime = typeof time === 'string' && time.trim() !== '';
    if (!requires_time && !cannot_tell && !statesTime) {
      return { requires_time };
    }
    if (requires_time && cannot_tell && !statesTime) {
      return { requires_time, cannot_tell };
    }
    if (requires_time && !cannot_tell && statesTime) {
      return { requires_time, time };
    }
    context.addIssue(
      requires_time
        ? 'give either a time or cannot_tell'
        : 'give neither a time nor cannot_tell when no time is required',
    );
    return z.NEVER;
  });

const adjudication = z.strictObject({ verdict: z.enum(TEMPORAL_VERDICTS) });

const status: Judgment<Anchor, z.infer<typeof adjudication>> = {
  name: 'temporal',
  field: 'status',
  page: {
    kind: 'temporal.anchor',
    group: 1,
    after: 'decontextuality.interpret',
    ...readsSource,
    shown: z.object({ conclusion: z.string(), timestamps: z.array(z.string()) }),
    show(material) {
      const source = material.conversation(material.conclusion.conversation_id);
      return {
        conclusion: material.conclusion.text,
        timestamps: shownTimestamps(material.conclusion, source),
      };
    },
    answer: anchor,
  },
  values(answer) {
    if (!answer.requires_time) {
      return ['not_required'];
    }
    return answer.cannot_tell ? ['missing'] : null;
  },
  adjudication: {
    page: {
      kind: 'temporal.adjudicate',
      ...revealsSource,
      conversationsRead: 1,
      shown: z.object({ conclusion: z.string(), time: z.string(), conversation: messagesSchema }),
      show: (material) => ({
        conclusion: material.conclusion.text,
        time: (material.response as Anchor).time,
        conversation: shownMessages(material.conversation(material.conclusion.conversation_id)),
      }),
      answer: adjudication,
    },
    value: ({ verdict }) => STATUS_OF_TEMPORAL_VERDICT[verdict],
    overrides: ({ verdict }) => verdict === 'not-time-dependent',
  },
  derivedFields: (mode, responses) => ({
    anchor: responses.flatMap(({ answer, value }) =>
      value === mode && answer.time !== undefined ? [normalizeTime(answer.time)] : [],
    ),
  }),
};

export const temporal: Criterion = {
  name: 'temporal',
  judgments: [status],
  tiered: true,
  targets(n) {
    const [larger, smaller] = [Math.ceil(n / 2), Math.floor(n / 2)];
    return { not_required: larger, adequate: larger, missing: smaller, incorrect: smaller };
  },
  assess(conclusion, conversation) {
    const { dating } = conversation(conclusion.conversation_id);
    if (dating !== 'dated') {
      return { ineligible: dating };
    }
    const judged = conclusion.judge.temporal?.status;
    return judged ? { judged: [judged], tier: tierOf(conclusion) } : NO_JUDGE_OUTPUT;
  },
  stratum: ([judged]) => String(judged),
  passes: ([value], rules) => rules.temporal_passing_statuses.includes(String(value)),
};
