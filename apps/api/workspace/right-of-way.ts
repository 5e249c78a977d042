import { setImmediate as nextTurn } from 'node:timers/promises';
import { withTimeout } from 'es-toolkit/promise';
import type { Writer } from '#libs/log';

/** A stalled append must not stall the long work too. */
const MAX_WAIT_MS = 100;

/**
 * A command takes several turns of the event loop. Long work that ran in each of them would hold
 * it up several times over, so between its pieces such work waits for the commands under way.
 */
export class RightOfWay {
  currentWriter: () => Writer | null = () => null;

  readonly giveWay = async (): Promise<void> => {
    await nextTurn();
    // A failure of those commands is for their senders to hear of.
    await withTimeout(async () => this.currentWriter()?.read(() => null), MAX_WAIT_MS).catch(
      () => {},
    );
    await nextTurn();
  };

  async *between<Piece>(pieces: AsyncIterable<Piece>): AsyncIterable<Piece> {
    for await (const piece of pieces) {
      yield piece;
      await this.giveWay();
    }
  }
}
