import type { Sample } from '#events';
import { cellWeight, type Person } from '#libs/protocol';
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

/** What a batch will cost and give, before anybody labels. */
export function forecast(input: ForecastInput): Forecast {
  const { sample, responses } = input;
  const { seed, n, criteria, pilot, left_out, ineligible, moved, cells } = sample.header;
  return {
    pairs: sample.pairs.length,
    cells: cells.map((cell) => ({ ...cell, weight: cellWeight(cell.population, cell.sampled) })),
    sampling: { seed, n, responses, criteria, pilot, left_out, ineligible, moved },
    workload: workloadOf(sample.pairs, responses, input.charactersPerConversation),
    intervals: expectedIntervals(sample),
    ...rosterOutlook(sample.pairs, responses, input.labelers),
  };
}
