import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Dataset, Pair } from '#libs/protocol';
import { Materials } from '#projections';

const PAIRS_PER_WINDOW = 64;
const REMEMBERED_WINDOWS = 32;

/**
 * Tasks are mostly served in the order of their pairs, so this brings the next pairs' conclusions
 * into the service's cache before a labeler waits for them. Nothing of it is sent to anybody.
 */
@Injectable()
export class ReadAhead {
  private readonly started = new LRUCache<Pair, true>({ max: REMEMBERED_WINDOWS });

  constructor(private readonly materials: Materials) {}

  after({ batch, position }: Pair, dataset: Dataset): void {
    const start = position - (position % PAIRS_PER_WINDOW) + PAIRS_PER_WINDOW;
    const first = batch.pairs[start];
    if (!first || this.started.get(first)) {
      return;
    }

    this.started.set(first, true);
    const pairs = batch.pairs.slice(start, start + PAIRS_PER_WINDOW);
    const ids = pairs.map(({ record }) => record.conclusion_id);
    // Whoever needs them asks again, and meets the failure then.
    this.materials.conclusions(dataset, ids).catch(() => {});
  }
}
