import type { Sample } from '#events';
import { cellWeight, type Person } from '#libs/protocol';
import { counted } from '#libs/wording';
import type { Forecast } from './forecast-schema.js';
import { expectedIntervals } from './intervals.js';
import { rosterOutlook } from './roster.js';
import { workloadOf } from './workload.js';

export interface ForecastInput {
  sample: Sample;
  responses: number;
  charactersPerConversation: number;
  labelers: Pick<Person, 'id' | 'name' | 'exposures'>[];
}

function whyNothingIsSampled({ header: { ineligible } }: Sample): string {
  const reasons = ineligible.map(
    ({ criterion, reason, count }) =>
      `${criterion}, ${reason.replaceAll('_', ' ')} (${counted(count, 'conclusion')})`,
  );
  return reasons.length > 0
    ? `There is nothing to label, as no conclusion is eligible: ${reasons.join('; ')}.`
    : 'There is nothing to label, as the conversations that this batch covers have no conclusions.';
}

/** What a batch will cost and give, before anybody labels. */
export function forecast(input: ForecastInput): Forecast {
  const { sample, responses } = input;
  const { seed, n, criteria, pilot, left_out, ineligible, moved, cells } = sample.header;
  const { exposure, roster } = rosterOutlook(sample.pairs, responses, input.labelers);

  return {
    pairs: sample.pairs.length,
    cells: cells.map((cell) => ({ ...cell, weight: cellWeight(cell.population, cell.sampled) })),
    sampling: { seed, n, responses, criteria, pilot, left_out, ineligible, moved },
    workload: workloadOf(sample.pairs, responses, input.charactersPerConversation),
    intervals: expectedIntervals(sample),
    exposure,
    roster:
      sample.pairs.length > 0
        ? roster
        : { ...roster, outlook: 'impossible', advice: whyNothingIsSampled(sample) },
  };
}
