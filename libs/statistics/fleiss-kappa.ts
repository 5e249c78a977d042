import { type Figure, figure, noFigure } from './figures.js';
import { tallyUnits, type Unit, whyAgreementIsUndefined } from './unit-tally.js';

/** Fleiss' κ (1971), for units that all have the same number of labels. */
export function fleissKappa(units: readonly Unit[]): Figure {
  const tally = tallyUnits(units);
  const reason =
    tally.sizes.size > 1
      ? 'the items have different numbers of labels'
      : whyAgreementIsUndefined(tally);
  if (reason) {
    return noFigure(reason);
  }

  const { labels, disagreementWithin, disagreementOverall } = tally;
  return figure((disagreementOverall - labels * disagreementWithin) / disagreementOverall);
}
