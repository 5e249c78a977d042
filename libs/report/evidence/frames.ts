import type { Export } from '#libs/export';
import { conflict } from '#libs/protocol';

/** The batches that sampled one criterion from the same conclusions of the same dataset. */
export type Frame = [Export, ...Export[]];

function countShared(first: string[], second: string[]): number {
  const known = new Set(first);
  return new Set(second.filter((digest) => known.has(digest))).size;
}

function contentsOf({ labels, omitted }: Export): string[] {
  return [...labels, ...omitted].map(({ content }) => content);
}

/** Whether two batches drew on the same population. If not, they must share no conclusion. */
function isSameFrame(first: Export, second: Export): boolean {
  const shared = countShared(first.scope, second.scope);
  const sameScope = [first, second].every(({ scope }) => new Set(scope).size === shared);
  if (first.dataset === second.dataset && sameScope) {
    return true;
  }

  const overlap = shared || countShared(contentsOf(first), contentsOf(second));
  if (overlap === 0) {
    return false;
  }
  const advice =
    first.dataset === second.dataset
      ? 'They sampled overlapping parts of one dataset: report them one at a time.'
      : 'Report them one at a time or, if they are two judge runs, use "falinks compare".';
  throw conflict(
    'batches_overlap',
    `Batches ${first.batch} and ${second.batch} share ${overlap} of their conclusions, ` +
      `which one report would count twice. ${advice}`,
  );
}

/** Sorts batches into frames that share no conclusion, so that their weights can be added. */
export function framesOf(exports: Export[]): Frame[] {
  const frames: Frame[] = [];
  for (const candidate of exports) {
    const [same] = frames.filter(([first]) => isSameFrame(first, candidate));
    if (same) {
      same.push(candidate);
    } else {
      frames.push([candidate]);
    }
  }
  return frames;
}
