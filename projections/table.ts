import type { Param, Statement } from '#libs/database';

/** What a table's name starts with: queries read `read_`, and a rebuild fills `next_` beside it. */
export type Generation = 'read_' | 'next_';

// A person's text goes only into `json` columns, since `text` and `jsonb` refuse NUL.
type ColumnType = 'text' | 'int' | 'bigint' | 'boolean' | 'json';

const ROWS_PER_STATEMENT = 250;

interface Layout<Row> {
  name: string;
  columns: Record<keyof Row & string, ColumnType>;
  key: (keyof Row & string)[];
  /** Each is what follows `create index on <table>`. */
  indexes?: string[];
}

/** Only text goes through the driver's array encoding, which quotes and escapes every value. */
function columnParam(type: ColumnType, values: unknown[]): Param {
  if (type === 'text') {
    return values as Param;
  }
  return type === 'json'
    ? values.map((value) => JSON.stringify(value)).join('\n')
    : `{${values.map(String).join(',')}}`;
}

/** A read model's table, with the set-based statements that write it. */
export class Table<Row> {
  readonly name: string;
  private readonly columns: (keyof Row & string)[];

  constructor(private readonly layout: Layout<Row>) {
    this.name = layout.name;
    this.columns = Object.keys(layout.columns) as (keyof Row & string)[];
  }

  definition(generation: Generation): string {
    const { columns, key, indexes = [] } = this.layout;
    const table = generation + this.name;
    const typed = this.columns.map(
      (name) => `${name} ${columns[name] === 'text' ? 'text collate "C"' : columns[name]}`,
    );
    const documents = this.columns.filter((name) => columns[name] === 'json');

    return [
      `create table ${table} (${typed.join(', ')}, primary key (${key.join(', ')}))`,
      // Compressing a value would cost more time than its space is worth.
      ...documents.map((name) => `alter table ${table} alter ${name} set storage external`),
      ...indexes.map((index) => `create index on ${table} ${index}`),
    ].join(';\n');
  }

  /** Inserts rows. Where the key is taken, `replacing` names the columns to overwrite. */
  insert(generation: Generation, rows: Row[], replacing: (keyof Row & string)[] = []): Statement[] {
    const assignments = replacing.map((name) => `${name} = excluded.${name}`);
    return this.upsert(generation, rows, assignments);
  }

  /** Adds each row's counts to those that are stored. */
  add(generation: Generation, rows: Row[]): Statement[] {
    const counts = this.columns.filter((name) => !this.layout.key.includes(name));
    const assignments = counts.map((name) => `${name} = stored.${name} + excluded.${name}`);
    return this.upsert(generation, rows, assignments);
  }

  /** Sets some columns of one row. The changes hold its key. */
  update(generation: Generation, changes: Partial<Row>): Statement {
    const names = this.columns.filter((name) => name in changes);
    const equations = (isKey: boolean) =>
      names.flatMap((name, index) =>
        this.layout.key.includes(name) === isKey ? `${name} = $${index + 1}` : [],
      );

    return {
      sql: `update ${generation}${this.name} set ${equations(false).join(', ')}
        where ${equations(true).join(' and ')}`,
      params: names.map((name) => changes[name] as Param),
    };
  }

  remove(generation: Generation, rows: Row[]): Statement[] {
    const { key } = this.layout;
    const sql = `delete from ${generation}${this.name}
      where (${key.join(', ')}) in (${this.selection(key)})`;
    return this.inChunks(sql, key, rows);
  }

  private upsert(generation: Generation, rows: Row[], assignments: string[]): Statement[] {
    const action = assignments.length > 0 ? `update set ${assignments.join(', ')}` : 'nothing';
    const sql = `insert into ${generation}${this.name} as stored ${this.selection(this.columns)}
      on conflict (${this.layout.key.join(', ')}) do ${action}`;
    return this.inChunks(sql, this.columns, rows);
  }

  private selection(names: (keyof Row & string)[]): string {
    const arrays = names.map((name, index) => {
      const type = this.layout.columns[name];
      const source = type === 'json' ? `string_to_array($${index + 1}, E'\\n')` : `$${index + 1}`;
      return `${source}::${type}[]`;
    });
    return `select * from unnest(${arrays.join(', ')})`;
  }

  private inChunks(sql: string, names: (keyof Row & string)[], rows: Row[]): Statement[] {
    const statements: Statement[] = [];
    for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
      const chunk = rows.slice(start, start + ROWS_PER_STATEMENT);
      const params = names.map((name) =>
        columnParam(
          this.layout.columns[name],
          chunk.map((row) => row[name]),
        ),
      );
      statements.push({ sql, params });
    }
    return statements;
  }
}
