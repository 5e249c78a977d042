import TinyQueue from 'tinyqueue';
import { required } from '../refusal.js';
import type { Person, Task, Workspace } from '../workspace/state.js';
import { isTakeable } from './availability.js';
import { rankOf } from './rank.js';

const ORDERS_PER_RANK = 2 ** 32;

interface Cursor {
  lane: Task[];
  rank: number;
  position: number;
}

/**
 * The tasks that one person has not yet passed over, best first. A cursor walks each lane once;
 * a heap holds the tasks that came back, or that rank higher for this person than in their lane.
 */
export class Candidates {
  private readonly cursors = new Map<Task[], Cursor>();
  private readonly heap = new TinyQueue<number>();
  /** Where the last `peek` found its task: a lane's cursor, or null for the heap. */
  private source: Cursor | null = null;

  constructor(
    private readonly state: Workspace,
    private readonly person: Person,
  ) {}

  add(task: Task): void {
    this.heap.push(rankOf(task, this.person.exposures) * ORDERS_PER_RANK + task.order);
  }

  /** The best task that the person could take, the gate aside. */
  peek(): Task | undefined {
    let best = this.heapTop();
    this.source = null;
    for (const batch of this.state.openBatches) {
      for (const [rank, lane] of batch.lanes) {
        if (rank * ORDERS_PER_RANK > best) {
          continue;
        }
        const cursor = this.cursorOn(lane, rank);
        const head = this.laneHead(cursor);
        if (head < best) {
          best = head;
          this.source = cursor;
        }
      }
    }
    return best === Infinity ? undefined : this.taskOf(best);
  }

  /** Passes over the task that `peek` returned. */
  skip(): void {
    if (this.source) {
      this.source.position += 1;
    } else {
      this.heap.pop();
    }
  }

  private taskOf(key: number): Task {
    return required(this.state.tasks[key % ORDERS_PER_RANK], 'a queued task');
  }

  private heapTop(): number {
    for (let key = this.heap.peek(); key !== undefined; key = this.heap.peek()) {
      if (isTakeable(this.person, this.taskOf(key))) {
        return key;
      }
      this.heap.pop();
    }
    return Infinity;
  }

  private cursorOn(lane: Task[], rank: number): Cursor {
    let cursor = this.cursors.get(lane);
    if (!cursor) {
      cursor = { lane, rank, position: 0 };
      this.cursors.set(lane, cursor);
    }
    return cursor;
  }

  private laneHead(cursor: Cursor): number {
    for (let task = cursor.lane[cursor.position]; task; task = cursor.lane[++cursor.position]) {
      if (isTakeable(this.person, task)) {
        return cursor.rank * ORDERS_PER_RANK + task.order;
      }
    }
    return Infinity;
  }
}
