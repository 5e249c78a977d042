import { type Figure, figure, noFigure } from './figures.js';
import { tallyUnits, type Unit, whyAgreementIsUndefined } from './unit-tally.js';

/** Krippendorff's nominal α. Units with fewer than two labels are left out. */
export function krippendorffAlpha(units: readonly Unit[]): Figure {
  const tally = tallyUnits(units);
  const reason = whyAgreementIsUndefined(tally);
  if (reason) {
    return noFigure(reason);
  }

  const { labels, disagreementWithin, disagreementOverall } = tally;
  return figure((disagreementOverall - (labels - 1) * disagreementWithin) / disagreementOverall);
}
