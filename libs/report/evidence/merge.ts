import { isDeepStrictEqual } from 'node:util';
import type { Cell, Export, Label, Omitted } from '#libs/export';
import { InputError } from '#libs/files';
import { cellKey, conflict, type Refusal, required, type Verdict } from '#libs/protocol';
import type { Frame } from './frames.js';

type JudgedLabel = Label & { judge: Verdict; human: Verdict };
export type JudgedOmitted = Omitted & { judge: Verdict };

/** A label with the weight that it has in this report. */
export interface WeighedLabel extends JudgedLabel {
  batch: string;
  /** Names the cell among those of all the report's batches. */
  cell: string;
  /** Set when the judge's output is of another run, whose claims are not the labeled ones. */
  hasOtherClaims?: boolean;
}

/** A cell with the pairs that all the batches of its frame drew from it. */
export interface MergedCell extends Pick<
  Cell,
  'criterion' | 'stratum' | 'partition' | 'population' | 'tiers'
> {
  batches: string[];
  labels: WeighedLabel[];
  omitted: JudgedOmitted[];
}

export interface MergedSample {
  cells: MergedCell[];
  /** Resolved in more than one batch, and how many of those with different verdicts. */
  relabeled: number;
  conflicting: number;
}

interface Drawn {
  batch: string;
  pair: JudgedLabel | JudgedOmitted;
}

function cellsDiffer(first: string, second: string, criterion: string): Refusal {
  return conflict(
    'cells_differ',
    `Batches ${first} and ${second} divided one dataset into different cells for ${criterion}, ` +
      'so their samples cannot be merged. Report them one at a time.',
  );
}

function hasVerdicts(pair: Label | Omitted): pair is JudgedLabel | JudgedOmitted {
  return pair.judge !== null && ('reason' in pair || pair.human !== null);
}

/** Weights are worked out again from the pairs, so none may have been added or taken away. */
function checkedPairs({ batch, cells, labels, omitted }: Export, criterion: string) {
  const isOwn = (item: { criterion: string }) => item.criterion === criterion;
  const pairs = [...labels.filter(isOwn), ...omitted.filter(isOwn)].filter(hasVerdicts);
  const unaccounted = new Map(cells.filter(isOwn).map((cell) => [cellKey(cell), cell.sampled]));
  const distinct = new Map(pairs.map((pair) => [pair.conclusion_id, cellKey(pair)]));
  for (const key of distinct.values()) {
    unaccounted.set(key, (unaccounted.get(key) ?? 0) - 1);
  }

  if (distinct.size < pairs.length || [...unaccounted.values()].some((count) => count !== 0)) {
    throw new InputError(
      `The export of batch ${batch} does not hold the pairs that its ${criterion} cells count. ` +
        'It was edited or cut short: export it again.',
    );
  }
  return pairs;
}

function mergeCells(frame: Frame, criterion: string): Map<string, MergedCell> {
  const merged = new Map<string, MergedCell>();
  for (const { batch, cells } of frame) {
    for (const cell of cells.filter((each) => each.criterion === criterion)) {
      const known = merged.get(cellKey(cell)) ?? { ...cell, batches: [], labels: [], omitted: [] };
      if (known.population !== cell.population) {
        throw cellsDiffer(known.batches.join(', '), batch, criterion);
      }
      known.batches.push(batch);
      merged.set(cellKey(cell), known);
    }
  }
  return merged;
}

function finishedAt({ pair }: Drawn): string {
  return pair.responses.reduce((last, { answered_at: at }) => (at > last ? at : last), '');
}

/** A resolved pair stands over an unresolved one, and a relabeling over what it replaces. */
function standing(first: Drawn, second: Drawn): Drawn {
  const samePlace = cellKey(first.pair) === cellKey(second.pair);
  if (!samePlace || !isDeepStrictEqual(first.pair.judge_values, second.pair.judge_values)) {
    throw cellsDiffer(first.batch, second.batch, first.pair.criterion);
  }
  if ('human' in first.pair !== 'human' in second.pair) {
    return 'human' in first.pair ? first : second;
  }
  return finishedAt(first) > finishedAt(second) ? first : second;
}

/** Joins the samples of each cell, counts a conclusion once, and weighs the labels again. */
export function mergeFrame(frame: Frame, criterion: string): MergedSample {
  const cells = mergeCells(frame, criterion);
  const drawn = new Map<string, Drawn>();
  const relabeled = new Set<string>();
  const conflicting = new Set<string>();

  for (const source of frame) {
    for (const pair of checkedPairs(source, criterion)) {
      const id = pair.conclusion_id;
      const [earlier, later] = [drawn.get(id), { batch: source.batch, pair }];
      drawn.set(id, earlier ? standing(earlier, later) : later);
      if (earlier && 'human' in earlier.pair && 'human' in pair) {
        relabeled.add(id);
        if (earlier.pair.human !== pair.human) {
          conflicting.add(id);
        }
      }
    }
  }

  for (const { batch, pair } of drawn.values()) {
    const key = cellKey(pair);
    const cell = required(cells.get(key), "a pair's cell");
    if ('human' in pair) {
      // V8 makes far slower objects of a spread that comes before further keys.
      cell.labels.push({ batch, cell: `${frame[0].batch} ${key}`, ...pair });
    } else {
      cell.omitted.push(pair);
    }
  }
  for (const { labels, population } of cells.values()) {
    for (const label of labels) {
      label.weight = population / labels.length;
    }
  }
  return { cells: [...cells.values()], relabeled: relabeled.size, conflicting: conflicting.size };
}
