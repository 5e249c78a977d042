import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { InputError } from './input-error.js';

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const OPENING_BYTES = 4;
const PIECE_BYTES = 64 * 1024;

/** The same bytes in pieces that are quick to handle. The first holds any byte order mark whole. */
async function* inPieces(chunks: Bytes): AsyncGenerator<Uint8Array> {
  let opening: Uint8Array | null = new Uint8Array();
  for await (const chunk of chunks) {
    const bytes: Uint8Array = opening?.length ? Buffer.concat([opening, chunk]) : chunk;
    opening = opening && bytes.length < OPENING_BYTES ? bytes : null;
    for (let start = 0; !opening && start < bytes.length; start += PIECE_BYTES) {
      yield bytes.subarray(start, start + PIECE_BYTES);
    }
  }
  if (opening) {
    yield opening;
  }
}

function notUtf8(cause: string): InputError {
  return new InputError(`The file is not UTF-8 text: ${cause}. Save it as UTF-8 and try again.`);
}

/** Turns a file's bytes into text, piece by piece. Undecodable bytes are refused, not replaced. */
export async function* decodeText(chunks: Bytes): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  try {
    for await (const piece of inPieces(chunks)) {
      const isOpening = !decoder;
      decoder ??= new TextDecoder(getBOMEncoding(piece) ?? 'utf-8', { fatal: true });
      const text = decoder.decode(piece, { stream: true });

      // Such a file is valid UTF-8 as far as the decoder can tell.
      if (isOpening && text.slice(0, 2).includes('\0')) {
        throw notUtf8('it is UTF-16 without a byte order mark, UTF-32 or binary');
      }
      yield text;
    }
    yield decoder?.decode() ?? '';
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA') {
      throw notUtf8('it is cut short, binary, Latin-1 or UTF-16 without a byte order mark');
    }
    throw error;
  }
}
