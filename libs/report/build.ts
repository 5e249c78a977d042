import type { Export } from '#libs/export';
import { cellWeight, ruleSetSchema } from '#libs/protocol';
import { diagnosticsOf } from './diagnostics/index.js';
import { disagreementsOf } from './disagreements.js';
import { gatherEvidence, type ReportOptions } from './evidence/gather.js';
import type { MergedCell } from './evidence/merge.js';
import { labelersOf } from './labelers.js';
import { ratesOf, type RatesRow } from './measures/rates.js';
import type { Report } from './schema.js';
import { eachBatch, sourcesOf } from './sources.js';
import { verdictsOf } from './verdicts.js';

function weighedCell(cell: MergedCell): Report['cells'][number] {
  const { batches, criterion, stratum, partition, population, labels, omitted } = cell;
  return {
    batches,
    criterion,
    stratum,
    partition,
    population,
    sampled: labels.length + omitted.length,
    resolved: labels.length,
    weight: cellWeight(population, labels.length),
  };
}

/** The report's rates alone, which need neither the labels' fields nor their responses. */
export function calibrationRates(exports: readonly Export[]): RatesRow[] {
  const { groups, rules } = gatherEvidence(exports, {});
  return groups.map((group) => ratesOf(group, rules));
}

/** The calibration report. The same exports give the same report, in any order. */
export function buildReport(exports: readonly Export[], options: ReportOptions = {}): Report {
  const evidence = gatherEvidence(exports, options);
  const { rules, groups, relabeled, conflicting } = evidence;
  const measured = groups.map((group) => ({ group, row: ratesOf(group, rules) }));
  const agreement = eachBatch(evidence.exports).flatMap((each) =>
    each.agreement.map((row) => ({ batch: each.batch, ...row })),
  );

  return {
    ...sourcesOf(evidence),
    rules: ruleSetSchema.parse(rules),
    verdicts: verdictsOf(measured, { agreement, rules }),
    rates: measured.map(({ row }) => row),
    agreement,
    diagnostics: diagnosticsOf(groups),
    disagreements: groups.flatMap(disagreementsOf),
    labelers: labelersOf(evidence.exports),
    cells: evidence.cells.map(weighedCell),
    relabeled,
    conflicting,
  };
}
