import type { RuleSet } from '#events';
import { CRITERION_NAMES, type Verdict, verdictOn } from '#libs/protocol';
import type { CellPart, Group } from '../evidence/groups.js';

/** A stratum is named for the judge's verdict, or else for the judge's one value. */
function verdictOfStratum(criterion: string, stratum: string, rules: RuleSet): Verdict | null {
  const named = (['pass', 'fail'] as const).find((verdict) => stratum.split('_')[0] === verdict);
  if (named) {
    return named;
  }
  return CRITERION_NAMES.includes(criterion) ? verdictOn(criterion, [stratum], rules) : null;
}

function pairsOf({ labels, omitted }: CellPart) {
  return [...labels, ...omitted];
}

/** Part of a cell, whose population can only be estimated from the share of its sample. */
function narrowed(cell: CellPart, verdict: Verdict): CellPart {
  const labels = cell.labels.filter(({ judge }) => judge === verdict);
  const omitted = cell.omitted.filter(({ judge }) => judge === verdict);
  const sampled = cell.labels.length + cell.omitted.length;
  const share = sampled === 0 ? 1 : (labels.length + omitted.length) / sampled;
  return { ...cell, labels, omitted, population: share * cell.population, isWhole: false };
}

/**
 * The cells, or parts of cells, that the judge gave one verdict. A change of rules can move
 * verdicts away from the strata as they were drawn, and then no cell is known to be whole.
 */
export function cellsJudged(verdict: Verdict, { place, cells }: Group, rules: RuleSet): CellPart[] {
  const drawnAs = (cell: CellPart) => verdictOfStratum(place.criterion, cell.stratum, rules);
  const strataHold = cells.every((cell) => {
    const drawn = drawnAs(cell);
    return drawn !== null && pairsOf(cell).every(({ judge }) => judge === drawn);
  });

  return strataHold
    ? cells.filter((cell) => drawnAs(cell) === verdict)
    : cells.map((cell) => narrowed(cell, verdict)).filter(({ population }) => population > 0);
}
