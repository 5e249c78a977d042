import { setImmediate } from 'node:timers/promises';
import type { Export, ExportParts, Label, Omitted } from '#libs/export';
import { calibrationRates } from '#libs/report';
import type { ComparedPair } from './compared-pairs.js';
import { RATES, type RuleEffects } from './schema.js';
import { differences, type Side, type Sides } from './sides.js';

export type Opening = ExportParts['opening'];

const NO_DETAILS = {
  conclusion: '',
  source_indices: [],
  judge_output: null,
  fields: {},
  responses: [],
};

/** An export of one criterion and partition, with only what its rates are computed from. */
function outline(opening: Opening, pairs: ComparedPair[], side: Side): Export {
  const labels: Label[] = [];
  const omitted: Omitted[] = [];

  for (const pair of pairs) {
    const entry = Object.assign({ judge: pair.judge[side] }, pair.facts, NO_DETAILS);
    const human = pair.human[side];
    if (human) {
      // A report weighs the labels itself.
      labels.push(Object.assign(entry, { human, weight: 1 }));
    } else {
      omitted.push(Object.assign(entry, { reason: 'awaiting_answers' as const }));
    }
  }

  const place = pairs[0]?.facts;
  const cells = opening.cells.filter(
    ({ criterion, partition }) => criterion === place?.criterion && partition === place.partition,
  );
  return { ...opening, cells, labels, omitted, labelers: [], agreement: [] };
}

async function ratesIn(opening: Opening, pairs: ComparedPair[], side: Side) {
  const exported = outline(opening, pairs, side);
  await setImmediate();

  return calibrationRates([exported]).flatMap(({ criterion, partition, tier, ...row }) =>
    RATES.map((rate) => ({
      place: { batch: opening.batch, criterion, partition, tier, rate },
      value: row[rate].rate,
    })),
  );
}

/** The rates that differ, for the pairs of one criterion and partition. */
export async function changedRates(
  openings: Sides<Opening>,
  pairs: ComparedPair[],
): Promise<RuleEffects['rates_changed']> {
  const before = await ratesIn(openings.before, pairs, 'before');
  const after = await ratesIn(openings.after, pairs, 'after');

  return differences(
    { before, after },
    ({ value }) => value,
    ({ place }) => place,
  );
}
