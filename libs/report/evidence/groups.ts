import { z } from 'zod';
import { type Partition, PARTITIONS, type Tier, TIERS } from '#events';
import type { JudgedOmitted, MergedCell, WeighedLabel } from './merge.js';

/** What a row of figures is about. */
export const placeSchema = z.object({
  criterion: z.string(),
  partition: z.enum(PARTITIONS),
  tier: z.enum(TIERS).nullable(),
});

export type Place = z.infer<typeof placeSchema>;

/** The part of a cell that belongs to one tier: all of it, for a criterion that has no tiers. */
export interface CellPart {
  stratum: string;
  population: number;
  isWhole: boolean;
  /** The weight that each sampled pair would have if all were resolved. */
  drawnWeight: number;
  labels: WeighedLabel[];
  omitted: JudgedOmitted[];
}

/** All that the figures of one criterion, partition and tier are made from. */
export interface Group {
  place: Place;
  /** The populated ones only. */
  cells: CellPart[];
  labels: WeighedLabel[];
  /** Whether its conclusions may be shown one by one. */
  showsItems: boolean;
}

function partOf(cell: MergedCell, tier: Tier | null): CellPart {
  const inTier = (pair: { tier: Tier | null }) => tier === null || pair.tier === tier;
  const population = tier && cell.tiers ? cell.tiers[tier].eligible : cell.population;
  return {
    stratum: cell.stratum,
    population,
    isWhole: population === cell.population,
    drawnWeight: cell.population / Math.max(1, cell.labels.length + cell.omitted.length),
    labels: cell.labels.filter(inTier),
    omitted: cell.omitted.filter(inTier),
  };
}

/** Divides one criterion's cells. The holdout's items are shown only if it is asked for by name. */
export function groupsOf(criterion: string, cells: MergedCell[], asked?: Partition): Group[] {
  const tiers = cells.some((cell) => cell.tiers) ? TIERS : [null];
  const present = PARTITIONS.filter((name) => cells.some(({ partition }) => partition === name));

  return present.flatMap((partition) =>
    tiers.map((tier) => {
      const parts = cells
        .filter((cell) => cell.partition === partition)
        .map((cell) => partOf(cell, tier))
        .filter(({ population }) => population > 0);
      return {
        place: { criterion, partition, tier },
        cells: parts,
        labels: parts.flatMap(({ labels }) => labels),
        showsItems: partition !== 'holdout' || asked === 'holdout',
      };
    }),
  );
}

export function listSchema<Item extends z.ZodType>(item: Item) {
  return z.array(item).nullable().describe('Null for the holdout, unless it is asked for by name.');
}

/** Every list of conclusions passes through here, so that none can give the holdout away. */
export function shownItems<Item>({ showsItems }: Group, items: Item[]): Item[] | null {
  return showsItems ? items : null;
}

export const itemSchema = z.object({ conclusion_id: z.string(), conclusion: z.string() });

export function itemOf<Facts>(
  { conclusion_id, conclusion }: z.infer<typeof itemSchema>,
  facts: Facts,
) {
  return { conclusion_id, conclusion, ...facts };
}
