import { hash } from 'node:crypto';
import {
  CHAIN_START,
  type EventRecord,
  FORMAT_VERSION,
  type LabelingEvent,
  type Recorded,
  type Sample,
  sampleLines,
  type SamplingPlan,
  seal,
} from '#events';
import {
  type Command,
  drawSample,
  EarlierPartitions,
  emptyWorkspace,
  evolve,
  execute,
  populationEntry,
  refresh,
  rulesOf,
  type Workspace,
} from '#libs/protocol';
import type { Dataset } from './dataset.js';

const START_MS = Date.parse('2026-04-01T09:00:00Z');
const DATASET_ID = 'dataset-1';

export interface Observer {
  /** Before each command is decided. */
  command?(command: Command, world: World): void;
  event?(event: Recorded, sample?: Sample): void;
  /** After a command that was stored whole. */
  settled?(command: Command, events: LabelingEvent[], world: World): void;
}

function uuid(count: number) {
  return `00000000-0000-4000-8000-${String(count).padStart(12, '0')}`;
}

/** A workspace on the pure core, with the sealed log and bulk streams that a store would hold. */
export class World {
  state = emptyWorkspace();
  nowMs = START_MS;
  readonly events: Recorded[] = [];
  /** The same events, ready to be appended to the labeling stream. */
  readonly records: EventRecord[] = [];
  /** By batch. */
  readonly samples = new Map<string, Sample>();
  /** The lines of each bulk stream, by its name. */
  readonly streams = new Map<string, string[]>();
  /** When set, the writer dies after storing this share of the next command's events. */
  cutNextCommandAt: number | null = null;
  private readonly earlier = new EarlierPartitions();
  private ids = 0;

  constructor(
    readonly dataset: Dataset,
    private readonly observers: Observer[] = [],
  ) {
    const records = [
      ...[...dataset.conversations.values()].map((each) => ({ type: 'conversation', ...each })),
      ...[...dataset.conclusions.values()].map((each) => ({ type: 'conclusion', ...each })),
    ];
    this.run({
      type: 'RegisterDataset',
      dataset: DATASET_ID,
      name: 'Simulated',
      conversations: dataset.conversations.size,
      conclusions: dataset.conclusions.size,
      records: this.bulk(
        DATASET_ID,
        records.map((record) => JSON.stringify(record)),
      ),
    });
  }

  newId(kind: string) {
    return `${kind}-${++this.ids}`;
  }

  /** Throws the Refusal of a command that the rules do not allow. */
  run(command: Command, actor = 'operator'): LabelingEvent[] {
    this.observers.forEach((each) => each.command?.(command, this));

    const at = new Date((this.nowMs += 1000)).toISOString();
    const { decided, followUps } = execute(this.state, command, at);
    const events = [...decided, ...followUps];
    const stored = events.slice(0, Math.ceil(events.length * (this.cutNextCommandAt ?? 1)));
    const envelope = { at, actor, command: uuid(this.events.length) };

    this.cutNextCommandAt = null;
    stored.forEach((event) => this.append(event, envelope));
    if (stored.length < events.length) {
      this.restart();
    } else {
      this.observers.forEach((each) => each.settled?.(command, events, this));
    }
    return stored;
  }

  addLabeler() {
    const person = this.newId('person');
    this.run({ type: 'AddPerson', person, name: `Labeler ${this.ids}`, role: 'labeler' });
    return person;
  }

  createBatch(plan: SamplingPlan, responses: number) {
    const batch = this.newId('batch');
    const rules = rulesOf(this.state);
    const population = [...this.dataset.conclusions.values()].map((conclusion) =>
      populationEntry(conclusion, plan.criteria, (id) => this.dataset.conversations.get(id)),
    );
    const { pairs, ...report } = drawSample({ population, plan, rules, earlier: this.earlier });
    const scope = population.map(({ content }) => content.slice(0, 12));
    const header = { ...plan, ...report, rules, pilot: null, left_out: [], guides: {}, scope };
    const sample = { header, pairs };

    const created = {
      batch,
      dataset: DATASET_ID,
      name: null,
      responses,
      sample: this.bulk(`sample-${batch}`, sampleLines(sample)),
      population: this.bulk(
        `population-${batch}`,
        population.map((entry) => JSON.stringify(entry)),
      ),
    };
    this.samples.set(batch, sample);
    this.run({ type: 'CreateBatch', created, sample, earlierBatches: this.state.batches.size });
    if (this.state.batches.has(batch)) {
      pairs.forEach((pair) => this.earlier.add(pair));
    }
    return batch;
  }

  /** The sample that must come with this event, if it creates a batch. */
  sampleOf(event: LabelingEvent) {
    return event.type === 'BatchCreated' ? this.samples.get(event.data.batch) : undefined;
  }

  /** A state with fresh caches, made from the log alone. */
  replayed(): Workspace {
    const state = emptyWorkspace();
    for (const event of this.events) {
      evolve(state, event, event.at, this.sampleOf(event));
    }
    refresh(state);
    return state;
  }

  restart() {
    this.state = this.replayed();
    this.run({ type: 'Resume' }, 'system');
  }

  private append(event: LabelingEvent, envelope: { at: string; actor: string; command: string }) {
    const revision = this.events.length;
    const previous = this.events.at(-1)?.hash ?? CHAIN_START;
    const id = uuid(revision);
    const unsealed = { ...event, ...envelope, revision, id, format: FORMAT_VERSION, previous };
    const { record, hash } = seal(unsealed);
    const recorded = { ...unsealed, hash };

    this.records.push(record);
    this.events.push(recorded);
    this.observers.forEach((each) => each.event?.(recorded, this.sampleOf(event)));
  }

  private bulk(stream: string, lines: string[]) {
    this.streams.set(stream, lines);
    const digest = hash('sha256', lines.map((line) => `${line}\n`).join(''));
    return { stream, digest, lines: lines.length };
  }
}
