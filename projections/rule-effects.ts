import { z } from 'zod';
import { PARTITIONS, type RuleSet, TIERS, type Value } from '#events';
import type { Queryable } from '#libs/database';
import {
  agreementOf,
  agreementSchema,
  type BatchFacts,
  type Export,
  ExportBuilder,
  type Label,
  type Omitted,
  sampledFacts,
} from '#libs/export';
import { cellKey, type PairRecord, required, type Verdict, verdictOn } from '#libs/protocol';
import { calibrationRates } from '#libs/report';
import { type BatchRow, selectBatches, selectSample } from './models/batches.js';
import { countsBy } from './models/counter.js';
import { ratings } from './models/ratings.js';

const RATES = ['false_pass', 'false_fail', 'human_failure'] as const;
const PAIRS_PER_PAGE = 250;

function changeOf<Shape extends z.ZodRawShape, Type extends z.ZodType>(place: Shape, value: Type) {
  return z.array(z.object({ batch: z.string(), ...place, before: value, after: value }));
}

const figure = z.number().nullable();
const inPartition = { criterion: z.string(), partition: z.enum(PARTITIONS) };
const verdictChanges = changeOf(
  { conclusion_id: z.string(), criterion: z.string() },
  z.enum(['pass', 'fail']).nullable(),
);

export const ruleEffectsSchema = z.object({
  changed: verdictChanges.describe('Human verdicts. Null stands for unresolved.'),
  judge_changed: verdictChanges,
  weights_changed: changeOf({ ...inPartition, stratum: z.string() }, figure),
  rates_changed: changeOf(
    { ...inPartition, tier: z.enum(TIERS).nullable(), rate: z.enum(RATES) },
    figure,
  ),
  agreement_changed: changeOf({ judgment: z.string() }, agreementSchema.shape.status),
});

export type RuleEffects = z.infer<typeof ruleEffectsSchema>;

interface Sides<Thing> {
  before: Thing;
  after: Thing;
}

/** A pair without its tasks, and its modes in the live and the rebuilt tables if it is resolved. */
interface ComparedPair extends Sides<Value[] | null> {
  record: Omit<PairRecord, 'tasks'>;
}

// A pair that labeling has changed since the rebuild is compared with itself.
const SELECT_PAGE = `
  select rebuilt.record,
    case when live.revision is distinct from rebuilt.revision
      then case when rebuilt.status = 'resolved' then rebuilt.modes end
      else case when live.status = 'resolved' then live.modes end
    end as before,
    case when rebuilt.status = 'resolved' then rebuilt.modes end as after
  from next_pairs as rebuilt left join read_pairs as live
    on (live.batch, live.pair) = (rebuilt.batch, rebuilt.pair)
    and live.pair >= $2 and live.pair < $3
  where rebuilt.batch = $1 and rebuilt.pair >= $2 and rebuilt.pair < $3
  order by rebuilt.pair`;

function onBothSides<Thing>(make: (side: keyof Sides<unknown>) => Thing): Sides<Thing> {
  return { before: make('before'), after: make('after') };
}

/** The items, given in the same order for both sides, whose value differs. */
function differences<Item, Place, Figure>(
  items: Sides<Item[]>,
  valueOf: (item: Item) => Figure,
  placeOf: (item: Item) => Place,
): (Place & Sides<Figure>)[] {
  return items.after.flatMap((item, position) => {
    const before = valueOf(required(items.before[position], 'the same item on both sides'));
    const after = valueOf(item);
    return before === after ? [] : [{ ...placeOf(item), before, after }];
  });
}

interface Judged {
  record: ComparedPair['record'];
  human: Verdict | null;
  judge: Verdict;
}

function judged(record: Judged['record'], modes: Value[] | null, rules: RuleSet): Judged {
  const human = modes && verdictOn(record.criterion, modes, rules);
  return { record, human, judge: verdictOn(record.criterion, record.judged, rules) };
}

const NO_DETAILS = { conclusion: '', judge_output: null, fields: {}, responses: [] };

/** A partial export with only what the weights and rates are computed from. */
function outline(facts: BatchFacts, pairs: Judged[]): Export {
  const resolvedByCell = new Map<string, number>();
  const labels: Label[] = [];
  const omitted: Omitted[] = [];

  for (const { record, human, judge } of pairs) {
    const entry = { ...sampledFacts(record), ...NO_DETAILS, judge };
    if (human) {
      resolvedByCell.set(cellKey(record), (resolvedByCell.get(cellKey(record)) ?? 0) + 1);
      // A report weighs the labels itself.
      labels.push({ ...entry, human, weight: 1 });
    } else {
      omitted.push({ ...entry, reason: 'awaiting_answers' });
    }
  }

  const opening = new ExportBuilder(facts, resolvedByCell, null).opening();
  return { ...opening, labels, omitted, labelers: [], agreement: [] };
}

function ratesIn(exported: Export) {
  return calibrationRates([exported]).flatMap(({ criterion, partition, tier, ...row }) =>
    RATES.map((rate) => ({ place: { criterion, partition, tier, rate }, value: row[rate].rate })),
  );
}

async function selectCompared(
  database: Queryable,
  batch: BatchRow,
  onPage: (pairs: number) => void,
): Promise<ComparedPair[]> {
  const compared: ComparedPair[] = [];
  for (let first = 0; first < batch.pairs; first += PAIRS_PER_PAGE) {
    const range = [first, first + PAIRS_PER_PAGE];
    const rows = await database.query<ComparedPair>(SELECT_PAGE, [batch.id, ...range]);

    for (const row of rows) {
      compared.push({ ...row, record: Object.assign(row.record, { tasks: undefined }) });
    }
    onPage(rows.length);
  }
  return compared;
}

async function effectsOnBatch(
  database: Queryable,
  batch: BatchRow,
  rules: Sides<RuleSet>,
  compared: ComparedPair[],
): Promise<RuleEffects> {
  const header = { ...(await selectSample(database, batch.id, 'header', 'next_')), scope: [] };
  const patterns = countsBy(await ratings.selectOne(database, batch.id, 'next_'), 'units');

  const pairs = onBothSides((side) =>
    compared.map((pair) => judged(pair.record, pair[side], rules[side])),
  );
  const exports = onBothSides((side) =>
    outline({ ...batch, header, rules: rules[side] }, pairs[side]),
  );
  const agreement = onBothSides((side) => {
    const { complete, sampling } = exports[side];
    return agreementOf({ ...sampling, patterns, complete, rules: rules[side] });
  });

  const placeOfPair = ({ record: { conclusion_id, criterion } }: Judged) => {
    return { batch: batch.id, conclusion_id, criterion };
  };
  return {
    changed: differences(pairs, ({ human }) => human, placeOfPair),
    judge_changed: differences(pairs, ({ judge }) => judge, placeOfPair),
    weights_changed: differences(
      onBothSides((side) => exports[side].cells),
      ({ weight }) => weight,
      ({ criterion, stratum, partition }) => ({ batch: batch.id, criterion, stratum, partition }),
    ),
    rates_changed: differences(
      onBothSides((side) => ratesIn(exports[side])),
      ({ value }) => value,
      ({ place }) => ({ batch: batch.id, ...place }),
    ),
    agreement_changed: differences(
      agreement,
      ({ status }) => status,
      ({ judgment }) => ({ batch: batch.id, judgment }),
    ),
  };
}

/** Compares the live tables under the present rules with the rebuilt ones under the new rules. */
export async function ruleEffects(
  database: Queryable,
  rules: Sides<RuleSet>,
  onShare: (share: number) => void,
): Promise<RuleEffects> {
  const batches = await selectBatches(database, 'next_');
  const total = batches.reduce((sum, { pairs }) => sum + pairs, 0);
  const each: RuleEffects[] = [];
  let done = 0;

  for (const batch of batches) {
    const compared = await selectCompared(database, batch, (pairs) => {
      onShare((done += pairs) / total);
    });
    each.push(await effectsOnBatch(database, batch, rules, compared));
  }

  return {
    changed: each.flatMap((effects) => effects.changed),
    judge_changed: each.flatMap((effects) => effects.judge_changed),
    weights_changed: each.flatMap((effects) => effects.weights_changed),
    rates_changed: each.flatMap((effects) => effects.rates_changed),
    agreement_changed: each.flatMap((effects) => effects.agreement_changed),
  };
}
