import { setImmediate } from 'node:timers/promises';
import { type Bytes, decodeText } from '../text.js';
import { type RecordOptions, type RecordPage, RecordSplitter } from './record-splitter.js';

/**
 * Streams the objects of a file in any form that people save them in: JSON Lines, an array, one
 * pretty-printed object after another, or an object of named arrays. Broken JSON comes as faults
 * beside the sound records. An integer past 2^53 comes as a string of its digits.
 */
export async function* readJsonRecords(
  bytes: Bytes,
  options: RecordOptions = {},
): AsyncGenerator<RecordPage> {
  const splitter = new RecordSplitter(options);
  for await (const piece of decodeText(bytes)) {
    yield splitter.split(piece);
    if (splitter.hasGivenUp) {
      return;
    }
    // Bytes that are already in memory would otherwise hold the event loop to the end.
    await setImmediate();
  }
  yield splitter.finish();
}
