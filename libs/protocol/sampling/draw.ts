import {
  type Assessment,
  type Partition,
  PARTITIONS,
  type PopulationEntry,
  type RuleSet,
  type SampledCell,
  type SampledPair,
  type SamplingPlan,
  type SamplingReport,
  type Tier,
} from '#events';
import { type Criterion, criterionNamed, isJudged } from '../criteria/index.js';
import { digestOf } from '../material.js';
import { required } from '../refusal.js';
import type { EarlierPartitions } from './population.js';

export interface Draw extends SamplingReport {
  /** In creation order. */
  pairs: SampledPair[];
}

export interface DrawInput {
  population: PopulationEntry[];
  plan: SamplingPlan;
  rules: RuleSet;
  earlier: EarlierPartitions;
}

interface Candidate {
  entry: PopulationEntry;
  assessment: Assessment;
  earlier: Partition | undefined;
}

/** A fifth, rounded half up. */
export function holdoutCount(total: number): number {
  return Math.floor((2 * total + 5) / 10);
}

/** Orders by code unit, so that no locale can change a draw. */
export function sortedBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((first, second) => (first.key < second.key ? -1 : Number(first.key > second.key)))
    .map(({ item }) => item);
}

/** The seed has no part in this, so a new seed cannot move holdout items into prompt revision. */
function partitioned(candidates: Candidate[]): Record<Partition, Candidate[]> {
  const precedence = { holdout: 0, unsampled: 1, non_holdout: 2 };
  const ranked = sortedBy(
    candidates,
    ({ entry, earlier }) =>
      `${precedence[earlier ?? 'unsampled']}${entry.content}${entry.conclusion_id}`,
  );
  const cut = holdoutCount(ranked.length);
  return { holdout: ranked.slice(0, cut), non_holdout: ranked.slice(cut) };
}

function tierCounts(eligible: Candidate[], selected: Candidate[]): SampledCell['tiers'] {
  const inTier = (candidates: Candidate[], tier: Tier): number =>
    candidates.filter(({ assessment }) => assessment.tier === tier).length;
  return {
    primary: { eligible: inTier(eligible, 'primary'), selected: inTier(selected, 'primary') },
    coarse: { eligible: inTier(eligible, 'coarse'), selected: inTier(selected, 'coarse') },
  };
}

function stratify(
  criterion: Criterion,
  { population, plan, rules, earlier }: DrawInput,
): { strata: Map<string, Candidate[]>; ineligible: Draw['ineligible'] } {
  const names = Object.keys(criterion.targets(plan.n));
  const strata = new Map<string, Candidate[]>(names.map((name) => [name, []]));
  const reasons = new Map<string, number>();

  for (const entry of population) {
    const assessment = required(entry.criteria[criterion.name], 'an assessment');
    if ('ineligible' in assessment) {
      reasons.set(assessment.ineligible, (reasons.get(assessment.ineligible) ?? 0) + 1);
    } else {
      const stratum = required(
        strata.get(criterion.stratum(assessment.judged, rules)),
        'a stratum',
      );
      stratum.push({ entry, assessment, earlier: earlier.of(criterion.name, entry) });
    }
  }

  const ineligible = sortedBy([...reasons], ([reason]) => reason).map(([reason, count]) => ({
    criterion: criterion.name,
    reason,
    count,
  }));
  return { strata, ineligible };
}

export function drawCriterion(name: string, input: DrawInput): Draw {
  const criterion = criterionNamed(name);
  if (!isJudged(criterion)) {
    return criterion.draw(input);
  }

  const { strata, ineligible } = stratify(criterion, input);
  const cells: SampledCell[] = [];
  const pairs: SampledPair[] = [];
  let moved = 0;

  for (const [stratum, total] of Object.entries(criterion.targets(input.plan.n))) {
    const partitions = partitioned(strata.get(stratum) ?? []);
    for (const partition of PARTITIONS) {
      const eligible = partitions[partition];
      const target = partition === 'holdout' ? holdoutCount(total) : total - holdoutCount(total);
      const selected = sortedBy(eligible, ({ entry }) =>
        digestOf([input.plan.seed, name, entry.conclusion_id]),
      ).slice(0, target);
      const cell = { criterion: name, stratum, partition };

      moved += eligible.filter(({ earlier }) => earlier && earlier !== partition).length;
      cells.push({
        ...cell,
        population: eligible.length,
        target,
        sampled: selected.length,
        shortfall: target - selected.length,
        tiers: criterion.tiered ? tierCounts(eligible, selected) : null,
      });
      for (const { entry, assessment } of selected) {
        const { conclusion_id, conversation, content } = entry;
        pairs.push({ conclusion_id, conversation, content, ...cell, ...assessment });
      }
    }
  }
  return { cells, pairs, ineligible, moved: [{ criterion: name, count: moved }] };
}

/** Joins the criteria's draws, and shuffles the pairs so that task order betrays no stratum. */
export function combineDraws(draws: Draw[], seed: number): Draw {
  return {
    cells: draws.flatMap(({ cells }) => cells),
    ineligible: draws.flatMap(({ ineligible }) => ineligible),
    moved: draws.flatMap(({ moved }) => moved),
    pairs: sortedBy(
      draws.flatMap(({ pairs }) => pairs),
      ({ criterion, conclusion_id }) => digestOf([seed, 'order', criterion, conclusion_id]),
    ),
  };
}

export function drawSample(input: DrawInput): Draw {
  const draws = input.plan.criteria.map((name) => drawCriterion(name, input));
  return combineDraws(draws, input.plan.seed);
}

export function cellKey(cell: { criterion: string; stratum: string; partition: string }): string {
  return `${cell.criterion} ${cell.stratum} ${cell.partition}`;
}

/** P / m, or null when nothing stands for the cell. */
export function cellWeight(population: number, size: number): number | null {
  return size === 0 ? null : population / size;
}
