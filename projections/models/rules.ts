import type { RuleSet } from '#events';
import type { Queryable } from '#libs/database';
import { type Generation, Table } from '../table.js';
import type { ReadModel } from './model.js';

// No other table depends on the rules: they hold modes, and a verdict is derived when it is read.
// So new rules take effect everywhere at once, with the one row that records them.

export interface RulesRow {
  revision: number;
  head: string;
  at: string;
  actor: string;
  rules: RuleSet;
}

const table = new Table<RulesRow>({
  name: 'rules',
  columns: { revision: 'bigint', head: 'text', at: 'text', actor: 'text', rules: 'json' },
  key: ['revision'],
});

export const rules: ReadModel = {
  tables: [table],
  project(generation) {
    const rows: RulesRow[] = [];
    return {
      apply({ type, data, revision, hash, at, actor }) {
        if (type === 'RulesChanged') {
          rows.push({ revision, head: hash, at, actor, rules: data.rules });
        }
      },
      finish: () => table.insert(generation, rows),
    };
  },
};

/** There is none until the first batch or rule change. */
export async function selectLatestRules(database: Queryable): Promise<RulesRow | undefined> {
  const sql = 'select * from read_rules order by revision desc limit 1';
  return (await database.query<RulesRow>(sql))[0];
}

/** Every change of rules, the latest first. */
export function selectRuleChanges(
  database: Queryable,
  generation: Generation,
): Promise<RulesRow[]> {
  return database.query(`select * from ${generation}rules order by revision desc`);
}
