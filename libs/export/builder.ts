import { flatMap } from 'es-toolkit/array/flatMap';
import type { EventData, Partition, RuleSet, SampledPair, SampleHeader } from '#events';
import {
  cellKey,
  cellWeight,
  humanVerdict,
  isSatisfied,
  judgeVerdict,
  type PairRecord,
  type PairResolution,
  required,
  resolvePair,
} from '#libs/protocol';
import { agreementOf, ratingPatterns } from './agreement.js';
import { fieldsOf } from './fields.js';
import { responsesOf } from './responses.js';
import {
  type Cell,
  type Export,
  EXPORT_FORMAT,
  type Label,
  type Omitted,
  type Sampling,
} from './schema.js';

export interface BatchFacts {
  created: EventData['BatchCreated'];
  header: Omit<SampleHeader, 'guides'>;
  rules: RuleSet;
  /** The last event that changed the batch or the rules, and its hash. */
  revision: number;
  head: string;
}

/** What an export takes from the dataset. */
export interface ConclusionText {
  text: string;
  source_indices?: number[];
  judge: object;
}

export function cellsOf(
  header: Pick<SampleHeader, 'cells'>,
  resolvedByCell: Map<string, number>,
): Cell[] {
  return header.cells.map(({ shortfall, tiers, ...cell }) => {
    const resolved = resolvedByCell.get(cellKey(cell)) ?? 0;
    return { ...cell, resolved, shortfall, weight: cellWeight(cell.population, resolved), tiers };
  });
}

export function samplingOf({
  header,
  created,
}: Pick<BatchFacts, 'created'> & { header: Omit<SampleHeader, 'guides' | 'scope'> }): Sampling {
  const { seed, n, criteria, pilot, left_out, ineligible, moved, rubric } = header;
  const { responses } = created;
  return {
    seed,
    n,
    responses,
    criteria,
    pilot,
    left_out,
    ineligible,
    moved,
    ...(rubric && { rubric }),
  };
}

export function omissionReason(pair: PairRecord, resolution: PairResolution): Omitted['reason'] {
  if (pair.tasks.some(({ shortfall }) => shortfall)) {
    return 'routing_shortfall';
  }
  const state = resolution.judgments.find((each) => !isSatisfied(each))?.state;
  return state === undefined || state === 'resolved' ? 'awaiting_answers' : state;
}

/** What an export says of a pair from its sample alone. */
export function sampledFacts(pair: SampledPair) {
  const { conclusion_id, criterion, stratum, partition, conversation, content } = pair;
  return {
    conclusion_id,
    criterion,
    stratum,
    partition,
    tier: pair.tier ?? null,
    judge_values: pair.judged,
    conversation,
    content,
    comparisons: pair.comparisons ?? null,
    ...(pair.swapped !== undefined && { swapped: pair.swapped }),
  };
}

export function describePair<Outcome extends object>(
  pair: PairRecord,
  resolution: PairResolution,
  conclusion: ConclusionText,
  rules: RuleSet,
  outcome: Outcome,
) {
  return Object.assign(sampledFacts(pair), outcome, {
    judge: judgeVerdict(pair, rules),
    conclusion: conclusion.text,
    source_indices: conclusion.source_indices ?? [],
    judge_output: (conclusion.judge as Record<string, unknown>)[pair.criterion] ?? null,
    fields: fieldsOf(resolution),
    responses: responsesOf(pair, resolution),
  });
}

/** Makes an export piece by piece, so that a large one can be written as its pairs are read. */
export class ExportBuilder {
  readonly complete: boolean;
  private readonly cells: Map<string, Cell>;
  private readonly patterns = new Map<string, number>();
  private readonly work = new Map<string, { answers: number; laters: number; recusals: number }>();

  constructor(
    private readonly facts: BatchFacts,
    resolvedByCell: Map<string, number>,
    private readonly partition: Partition | null,
  ) {
    const cells = cellsOf(facts.header, resolvedByCell);
    this.cells = new Map(cells.map((cell) => [cellKey(cell), cell]));
    this.complete = cells.every(({ resolved, sampled }) => resolved === sampled);
  }

  opening(): Omit<Export, 'labels' | 'omitted' | 'labelers' | 'agreement'> {
    const { created, header, revision, head, rules } = this.facts;
    return {
      format: EXPORT_FORMAT,
      batch: created.batch,
      name: created.name,
      dataset: created.dataset,
      revision,
      head,
      rules,
      complete: this.complete,
      partition: this.partition,
      sampling: samplingOf(this.facts),
      scope: header.scope,
      cells: [...this.cells.values()].filter((cell) => this.includes(cell)),
    };
  }

  /** Takes every pair of the batch once, since agreement spans both partitions. */
  add(pair: PairRecord, conclusion: ConclusionText): Label | Omitted | null {
    const resolution = resolvePair(pair);
    for (const pattern of ratingPatterns(resolution)) {
      this.patterns.set(pattern, (this.patterns.get(pattern) ?? 0) + 1);
    }
    if (!this.includes(pair)) {
      return null;
    }
    this.countWork(pair);

    const { rules } = this.facts;
    const human = humanVerdict(pair, resolution, rules);
    const outcome = resolution.resolved
      ? { weight: required(this.cells.get(cellKey(pair))?.weight, "the cell's weight"), human }
      : { reason: omissionReason(pair, resolution) };
    return describePair(pair, resolution, conclusion, rules, outcome);
  }

  closing(nameOf: (person: string) => string): Pick<Export, 'labelers' | 'agreement'> {
    return {
      labelers: [...this.work]
        .sort(([first], [second]) => (first < second ? -1 : 1))
        .map(([id, work]) => ({ id, name: nameOf(id), ...work })),
      agreement: agreementOf({
        patterns: this.patterns,
        criteria: this.facts.header.criteria,
        responses: this.facts.created.responses,
        complete: this.complete,
        rules: this.facts.rules,
      }),
    };
  }

  private includes({ partition }: { partition: Partition }): boolean {
    return this.partition === null || this.partition === partition;
  }

  private countWork(pair: PairRecord): void {
    for (const { person, status, laters = 0 } of flatMap(pair.tasks, ({ attempts }) => attempts)) {
      const work = this.work.get(person) ?? { answers: 0, laters: 0, recusals: 0 };
      work.answers += status === 'answered' ? 1 : 0;
      work.recusals += status === 'recused' ? 1 : 0;
      work.laters += laters;
      this.work.set(person, work);
    }
  }
}

export function countResolved(pairs: PairRecord[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of pairs.filter((pair) => resolvePair(pair).resolved).map(cellKey)) {
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

export interface ExportInput {
  facts: BatchFacts;
  pairs: PairRecord[];
  partition: Partition | null;
  conclusionOf: (id: string) => ConclusionText;
  nameOf: (person: string) => string;
}

/** A whole export, in memory. It is partial if any pair is unresolved. */
export function buildExport({
  facts,
  pairs,
  partition,
  conclusionOf,
  nameOf,
}: ExportInput): Export {
  const builder = new ExportBuilder(facts, countResolved(pairs), partition);
  const entries = pairs.flatMap(
    (pair) => builder.add(pair, conclusionOf(pair.conclusion_id)) ?? [],
  );
  return {
    ...builder.opening(),
    labels: entries.filter((entry) => 'human' in entry),
    omitted: entries.filter((entry) => 'reason' in entry),
    ...builder.closing(nameOf),
  };
}
