import type { Partition, RuleSet } from '#events';
import type { Export } from '#libs/export';
import { InputError } from '#libs/files';
import { CRITERION_NAMES } from '#libs/protocol';
import { sumOf } from '#libs/statistics';
import { distinctExports } from './distinct.js';
import { framesOf } from './frames.js';
import { type Group, groupsOf } from './groups.js';
import { type MergedCell, mergeFrame } from './merge.js';

export interface ReportOptions {
  /** Reports this partition alone. Naming the holdout is what lists its conclusions. */
  partition?: Partition;
}

/** The labels of one or more batches, weighed to stand for all that those sampled from. */
export interface Evidence {
  exports: Export[];
  rules: RuleSet;
  cells: MergedCell[];
  groups: Group[];
  relabeled: number;
  conflicting: number;
}

function criteriaOf(exports: Export[]): string[] {
  const present = new Set(exports.flatMap(({ cells }) => cells.map((cell) => cell.criterion)));
  return [...new Set([...CRITERION_NAMES.filter((name) => present.has(name)), ...present])];
}

function checkHolds(exports: Export[], partition: Partition | undefined): void {
  const holdsIt = (each: Export) => each.partition === null || each.partition === partition;
  if (partition && !exports.some(holdsIt)) {
    throw new InputError(`The export leaves out the ${partition} partition. Export all of it.`);
  }
}

function checkJudged({ batch, sampling }: Export): void {
  if (sampling.rubric) {
    throw new InputError(
      `Batch ${batch} labels the rubric ${sampling.rubric.name}, and holds no judge verdicts to ` +
        'report on. Give it to "falinks rubric calibrate" or "falinks rubric estimate" instead.',
    );
  }
}

export function gatherEvidence(given: readonly Export[], { partition }: ReportOptions): Evidence {
  given.forEach(checkJudged);
  const exports = distinctExports(given);
  if (!exports[0]) {
    throw new InputError('A report needs at least one export.');
  }
  checkHolds(exports, partition);

  // Batches that label different criteria cannot count a conclusion twice.
  const criteria = criteriaOf(exports).map((name) => {
    const own = exports.filter(({ cells }) => cells.some(({ criterion }) => criterion === name));
    const samples = framesOf(own).map((frame) => mergeFrame(frame, name));
    const cells = samples
      .flatMap((sample) => sample.cells)
      .filter((cell) => partition === undefined || cell.partition === partition);
    return { samples, cells, groups: groupsOf(name, cells, partition) };
  });

  const samples = criteria.flatMap((each) => each.samples);
  return {
    exports,
    rules: exports[0].rules,
    cells: criteria.flatMap(({ cells }) => cells),
    groups: criteria.flatMap(({ groups }) => groups),
    relabeled: sumOf(samples, ({ relabeled }) => relabeled),
    conflicting: sumOf(samples, ({ conflicting }) => conflicting),
  };
}
