import { PARTITIONS } from '#events';
import type { Export } from '#libs/export';
import { sumOf } from '#libs/statistics';
import type { Evidence } from './evidence/gather.js';
import { REPORT_FORMAT, type Sources } from './schema.js';

/** One export of each batch, though a batch may be given as one for each partition. */
export function eachBatch(exports: Export[]): Export[] {
  return [...new Map(exports.map((each) => [each.batch, each])).values()];
}

/** Simulated labelers join a roster as anybody does, so only their names tell. */
function isSimulated({ labelers }: Export): boolean {
  return labelers.some(({ name, answers }) => answers > 0 && /^Simulated labeler \d+$/.test(name));
}

export function sourcesOf({ exports, cells }: Evidence): Sources {
  const present = PARTITIONS.filter((name) => cells.some(({ partition }) => partition === name));
  const cellsOf = (batch: string) =>
    exports
      .flatMap((each) => (each.batch === batch ? each.cells : []))
      .filter(({ partition }) => present.includes(partition));
  const omitted = sumOf(cells, (cell) => cell.omitted.length);

  return {
    format: REPORT_FORMAT,
    batches: eachBatch(exports).map((each) => {
      const { batch, name, dataset, revision, head, complete, sampling } = each;
      return { batch, name, dataset, revision, head, complete, sampling, cells: cellsOf(batch) };
    }),
    partition: present.length === 1 ? (present[0] ?? null) : null,
    complete: omitted === 0,
    simulated: exports.some(isSimulated),
    labeled: sumOf(cells, ({ labels }) => labels.length),
    omitted,
  };
}
