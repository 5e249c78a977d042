import { pick } from 'es-toolkit/object';
import type { RuleSet } from '#events';
import { describePair } from '#libs/export';
import {
  type Conclusion,
  exposedBy,
  humanVerdict,
  pageNamed,
  type PairRecord,
  required,
  resolvePair,
} from '#libs/protocol';
import {
  type ExposureRow,
  pairStatus,
  type PersonRow,
  type StoredPair,
  taskStatus,
} from '#projections';
import {
  type ExposureView,
  type PairView,
  resolutionSchema,
  type ResolutionView,
} from './schemas.js';

type NameOf = (person: string) => string;

export function namesOf(people: PersonRow[]): NameOf {
  const names = new Map(people.map(({ id, name }) => [id, name]));
  return (person) => required(names.get(person), 'a known person');
}

export function pairOutcome(
  { pair, record }: StoredPair,
  conclusions: Map<string, Conclusion>,
  rules: RuleSet,
) {
  const conclusion = required(conclusions.get(record.conclusion_id), 'a sampled conclusion');
  const resolution = resolvePair(record);

  return describePair(record, resolution, conclusion, rules, {
    pair,
    conversation_id: conclusion.conversation_id,
    status: pairStatus({ record, resolution }),
    human: humanVerdict(record, resolution, rules),
  });
}

export function resolutionView(outcome: ReturnType<typeof pairOutcome>): ResolutionView {
  return pick(outcome, resolutionSchema.keyof().options);
}

export function taskViews(record: PairRecord, nameOf: NameOf): PairView['tasks'] {
  return record.tasks.map((task, position) => ({
    task: position,
    page: task.page,
    group: pageNamed(task.page).group,
    tiebreak: task.tiebreak === true,
    status: taskStatus(task),
    slots: task.slots,
    shortfall: task.shortfall === true,
    keys: task.keys ?? null,
    adjudicates: task.adjudicates ?? null,
    exposes: exposedBy(record, task),
    attempts: task.attempts.map((attempt) => ({
      ...pick(attempt, ['lease', 'person', 'status', 'served_at']),
      name: nameOf(attempt.person),
      answered_at: attempt.answered_at ?? null,
      answer: attempt.answer ?? null,
      first_answer: attempt.first_answer ?? null,
      laters: attempt.laters ?? 0,
      reason: attempt.reason ?? null,
    })),
  }));
}

export function exposureView(
  exposure: ExposureRow,
  nameOf: NameOf,
  identified: Map<string, { id: string }>,
): ExposureView {
  return {
    ...exposure,
    name: nameOf(exposure.person),
    conversation_id: identified.get(exposure.conversation)?.id ?? null,
    cause: exposure.task === null ? 'declared' : 'served',
  };
}
