import type { Recorded, RuleSet, Sample, TaskAddress } from '#events';
import {
  type BatchStatus,
  DEFAULT_RULES,
  evolvePair,
  isTaskEvent,
  newPairRecord,
  notFound,
  type PairRecord,
  required,
  RULES_VERSION,
  setShortfall,
} from '#libs/protocol';
import type { BatchFacts } from './builder.js';

/** The tasks whose pairs an event changes. */
export function tasksNamedBy(event: Recorded): TaskAddress[] {
  if (event.type === 'ShortfallsOpened' || event.type === 'ShortfallsCleared') {
    return event.data.tasks.map((position) => ({ batch: event.data.batch, ...position }));
  }
  return isTaskEvent(event) ? [event.data] : [];
}

/** Applies an event to the pair of one of the tasks that it names. */
export function applyToPair(pair: PairRecord, task: number, event: Recorded): void {
  if (isTaskEvent(event)) {
    evolvePair(pair, event, event.at);
  } else {
    setShortfall(pair, task, event.type === 'ShortfallsOpened');
  }
}

/** Folds a labeling stream, up to any revision, into what one batch's export is made from. */
export class BatchLedger {
  status: BatchStatus = 'open';
  pairs: PairRecord[] = [];
  private readonly names = new Map<string, string>();
  private rules: RuleSet = DEFAULT_RULES;
  private origin?: Pick<BatchFacts, 'created' | 'header'>;
  private last = { revision: 0, head: '' };

  constructor(readonly batch: string) {}

  get facts(): BatchFacts {
    if (!this.origin) {
      throw notFound('batch', this.batch);
    }

    // The thresholds are those of that time, but it is this code that resolves the answers.
    return { ...this.origin, rules: { ...this.rules, version: RULES_VERSION }, ...this.last };
  }

  readonly nameOf = (person: string): string => required(this.names.get(person), 'a known person');

  /** The batch's own `BatchCreated` comes with its sample. */
  apply(event: Recorded, sample?: Sample): void {
    if (event.type === 'PersonAdded') {
      this.names.set(event.data.person, event.data.name);
      return;
    }
    if (event.type === 'RulesChanged') {
      this.rules = event.data.rules;
    } else if ('batch' in event.data && event.data.batch === this.batch) {
      this.applyOwn(event, sample);
    } else {
      return;
    }
    this.last = { revision: event.revision, head: event.hash };
  }

  private pairAt(position: number): PairRecord {
    return required(this.pairs[position], 'the pair that an event names');
  }

  private applyOwn(event: Recorded, sample?: Sample): void {
    if (event.type === 'BatchCreated') {
      const { header, pairs } = required(sample, "the batch's sample");
      this.origin = { created: event.data, header };
      this.pairs = pairs.map((pair) => newPairRecord(pair, event.data.responses));
    }
    for (const { pair, task } of tasksNamedBy(event)) {
      applyToPair(this.pairAt(pair), task, event);
    }
    this.status = STATUS_AFTER[event.type] ?? this.status;
  }
}

export const STATUS_AFTER: Partial<Record<Recorded['type'], BatchStatus>> = {
  BatchCompleted: 'complete',
  BatchReopened: 'open',
  BatchClosed: 'closed',
};
