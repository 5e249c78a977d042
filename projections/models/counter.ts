import type { Queryable } from '#libs/database';
import { type Generation, Table } from '../table.js';
import type { PairState, Projection, ReadModel } from './model.js';

export type Counts<Name extends string> = Record<Name, number>;

/** The counts of one batch, by what they are about. */
export type Tally<Name extends string> = Map<string, Counts<Name>>;

/** One count of a tally. */
export function countsBy<Name extends string>(tally: Tally<Name>, name: Name): Map<string, number> {
  return new Map([...tally].map(([subject, counts]) => [subject, counts[name]]));
}

type Pair = Pick<PairState, 'record' | 'resolution'>;
type Add<Name> = (subject: string, name: Name, amount: number) => void;
type CounterRow = Record<string, string | number>;

/**
 * Sums over a batch's pairs, so that no query has to scan them. A change to a pair takes away what
 * the pair counted for before and adds what it counts for now, so a correction needs no own case.
 */
export class Counter<Name extends string> implements ReadModel {
  readonly tables: [Table<CounterRow>];

  constructor(
    private readonly name: string,
    private readonly names: readonly Name[],
    private readonly count: (pair: Pair, add: Add<Name>) => void,
  ) {
    const counts = Object.fromEntries(names.map((each) => [each, 'int' as const]));
    const columns = { batch: 'text', subject: 'text', ...counts } as const;
    this.tables = [new Table<CounterRow>({ name, columns, key: ['batch', 'subject'] })];
  }

  zero(): Counts<Name> {
    return Object.fromEntries(this.names.map((name) => [name, 0])) as Counts<Name>;
  }

  addTo(tally: Tally<Name>, pair: Pair, sign = 1): void {
    this.count(pair, (subject, name, amount) => {
      if (amount !== 0) {
        const counts = tally.get(subject) ?? this.zero();
        counts[name] += sign * amount;
        tally.set(subject, counts);
      }
    });
  }

  sum(parts: Iterable<Counts<Name>>): Counts<Name> {
    const total = this.zero();
    for (const counts of parts) {
      for (const name of this.names) {
        total[name] += counts[name];
      }
    }
    return total;
  }

  project(generation: Generation): Projection {
    const tallies = new Map<string, Tally<Name>>();
    const add = (pair: PairState, sign: number) => {
      const tally = tallies.get(pair.batch) ?? new Map<string, Counts<Name>>();
      tallies.set(pair.batch, tally);
      this.addTo(tally, pair, sign);
    };

    return {
      beforeChange: (pair) => add(pair, -1),
      afterChange(changes) {
        changes.forEach((pair) => add(pair, 1));
        return [];
      },
      finish: () => {
        const rows = [...tallies].flatMap(([batch, tally]) =>
          [...tally].map(([subject, counts]) => ({ batch, subject, ...counts })),
        );
        return this.tables[0].add(
          generation,
          rows.filter((row) => !this.isZero(row)),
        );
      },
    };
  }

  /** The tallies of the given batches. A batch with nothing to count has an empty one. */
  async select(
    database: Queryable,
    batches: string[],
    generation: Generation = 'read_',
  ): Promise<(batch: string) => Tally<Name>> {
    const rows = await database.query<{ batch: string; subject: string } & Counts<Name>>(
      `select * from ${generation}${this.name} where batch = any($1)`,
      [batches],
    );

    const tallies = new Map<string, Tally<Name>>();
    for (const row of rows.filter((each) => !this.isZero(each))) {
      const tally = tallies.get(row.batch) ?? new Map<string, Counts<Name>>();
      tallies.set(row.batch, tally.set(row.subject, this.sum([row])));
    }
    return (batch) => tallies.get(batch) ?? new Map<string, Counts<Name>>();
  }

  async selectOne(
    database: Queryable,
    batch: string,
    generation?: Generation,
  ): Promise<Tally<Name>> {
    return (await this.select(database, [batch], generation))(batch);
  }

  /** One subject's counts, by batch. */
  async selectSubject(database: Queryable, subject: string): Promise<Map<string, Counts<Name>>> {
    const rows = await database.query<{ batch: string } & Counts<Name>>(
      `select * from read_${this.name} where subject = $1`,
      [subject],
    );
    return new Map(rows.map((row) => [row.batch, row]));
  }

  private isZero(counts: Counts<Name>): boolean {
    return this.names.every((name) => counts[name] === 0);
  }
}
