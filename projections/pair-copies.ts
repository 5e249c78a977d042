import { chunk } from 'es-toolkit/array';
import { range } from 'es-toolkit/math';
import type { Recorded } from '#events';
import { applyToPair, tasksNamedBy } from '#libs/export';
import { type Extent, Spool } from '#libs/files';
import { type PairRecord, required, resolvePair } from '#libs/protocol';

/** Labelers wait while a page is worked on. */
export const PAIRS_PER_PAGE = 64;

export interface PairRow {
  revision: number;
  resolved: boolean;
  /** JSON on one line. */
  record: string;
}

interface Copy extends Omit<PairRow, 'record'> {
  /** Only of a pair that has changed since it was copied. */
  updated?: PairRecord;
}

/** A batch's pairs, set aside on disk so that an export of any size takes little memory. */
export class PairCopies {
  newestRevision = 0;
  private readonly copies: Copy[] = [];
  private readonly pages: Extent[] = [];

  private constructor(
    private readonly batch: string,
    private readonly spool: Spool,
  ) {}

  static async create(batch: string): Promise<PairCopies> {
    return new PairCopies(batch, await Spool.create());
  }

  get count(): number {
    return this.copies.length;
  }

  /** In the sample's order, and in whole pages until the last. */
  async add(rows: PairRow[]): Promise<void> {
    for (const { revision, resolved } of rows) {
      this.copies.push({ revision, resolved });
      this.newestRevision = Math.max(this.newestRevision, revision);
    }
    for (const page of chunk(rows, PAIRS_PER_PAGE)) {
      const lines = page.map(({ record }) => Buffer.from(`${record}\n`));
      this.pages.push(await this.spool.append(lines));
    }
    await this.spool.flush();
  }

  /** Changes only the copies that are older than the event. */
  async apply(event: Recorded): Promise<void> {
    for (const { pair, task } of tasksNamedBy(event).filter(({ batch }) => batch === this.batch)) {
      const copy = required(this.copies[pair], 'the pair that an event names');
      if (copy.revision < event.revision) {
        copy.updated ??= this.recordOf(pair, await this.linesAround(pair));
        applyToPair(copy.updated, task, event);
        copy.resolved = resolvePair(copy.updated).resolved;
      }
    }
  }

  async *read(resolved: boolean): AsyncIterable<PairRecord[]> {
    for (const first of range(0, this.count, PAIRS_PER_PAGE)) {
      const pairs = range(first, first + PAIRS_PER_PAGE).filter(
        (pair) => this.copies[pair]?.resolved === resolved,
      );
      if (pairs.length > 0) {
        const lines = await this.linesAround(first);
        yield pairs.map((pair) => this.recordOf(pair, lines));
      }
    }
  }

  close(): Promise<void> {
    return this.spool.close();
  }

  private linesAround(pair: number): Promise<string[]> {
    return this.spool.read(required(this.pages[Math.floor(pair / PAIRS_PER_PAGE)], 'a page'));
  }

  private recordOf(pair: number, lines: string[]): PairRecord {
    const line = required(lines[pair % PAIRS_PER_PAGE], 'a copied pair');
    return this.copies[pair]?.updated ?? (JSON.parse(line) as PairRecord);
  }
}
