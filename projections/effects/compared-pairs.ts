import type { RuleSet, Value } from '#events';
import type { Queryable } from '#libs/database';
import { sampledFacts } from '#libs/export';
import { judgeVerdict, type PairRecord, type Verdict, verdictOn } from '#libs/protocol';
import type { BatchRow } from '../models/batches.js';
import { onBothSides, type Sides } from './sides.js';

export interface ComparedPair {
  facts: ReturnType<typeof sampledFacts>;
  resolved: Sides<boolean>;
  human: Sides<Verdict | null>;
  judge: Sides<Verdict | null>;
}

/** A pair with its modes on each side where it is resolved. */
type Row = Sides<Value[] | null> & { record: PairRecord };

const PAIRS_PER_PAGE = 100;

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

function compare(row: Row, rules: Sides<RuleSet>): ComparedPair {
  const { record } = row;
  return {
    facts: sampledFacts(record),
    resolved: onBothSides((side) => row[side] !== null),
    human: onBothSides((side) => row[side] && verdictOn(record.criterion, row[side], rules[side])),
    judge: onBothSides((side) => judgeVerdict(record, rules[side])),
  };
}

export async function* comparedPairs(
  database: Queryable,
  batch: BatchRow,
  rules: Sides<RuleSet>,
): AsyncIterable<ComparedPair[]> {
  for (let first = 0; first < batch.pairs; first += PAIRS_PER_PAGE) {
    const rows = await database.query<Row>(SELECT_PAGE, [batch.id, first, first + PAIRS_PER_PAGE]);
    yield rows.map((row) => compare(row, rules));
  }
}
