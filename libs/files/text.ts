import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { InputError } from './input-error.js';

/** Turns a file's bytes into text, piece by piece. Undecodable bytes are refused, not replaced. */
export async function* decodeText(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  try {
    for await (const chunk of chunks) {
      decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8', { fatal: true });
      yield decoder.decode(chunk, { stream: true });
    }
    yield decoder?.decode() ?? '';
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA') {
      throw new InputError('The file is not UTF-8 text. Save it as UTF-8 and try again.');
    }
    throw error;
  }
}
