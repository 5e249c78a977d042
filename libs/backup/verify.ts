import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { type BulkReference, fromRecord, LABELING_STREAM } from '#events';
import { readBulk } from '#libs/event-store';
import { type Bytes, InputError } from '#libs/files';
import { BrokenChain, Chain } from '#libs/history';
import { TOKEN_STREAM } from '#libs/log';
import { required } from '#libs/protocol';
import { streamsNamedBy } from './format.js';
import { BackupReader, damaged } from './reader.js';

export interface BackupSummary {
  /** The last event of the labeling stream, and its hash. */
  revision: number;
  head: string;
  streams: string[];
  digest: string;
}

function drain(pages: AsyncIterable<unknown>): Promise<void> {
  return finished(Readable.from(pages).resume());
}

async function verifyStreams(reader: BackupReader): Promise<BackupSummary> {
  const chain = new Chain();
  const named = new Map<string, BulkReference>();

  for await (const page of reader.read(LABELING_STREAM)) {
    for (const record of page) {
      chain.link(fromRecord(record), record.data);
      for (const reference of streamsNamedBy(record)) {
        named.set(reference.stream, reference);
      }
    }
  }

  await drain(reader.read(TOKEN_STREAM));
  for (const reference of named.values()) {
    await drain(readBulk(reader, reference));
  }

  const stray = await reader.nextStream();
  if (stray !== undefined) {
    throw damaged(`It holds a stream that no event names: ${stray}.`);
  }

  return {
    revision: chain.revision,
    head: chain.head,
    streams: [LABELING_STREAM, TOKEN_STREAM, ...named.keys()],
    digest: required(reader.digest, "the backup's digest"),
  };
}

/** Checks the chain, each stream that it names against its digest, and the file as a whole. */
export async function verifyBackup(bytes: Bytes): Promise<BackupSummary> {
  try {
    return await verifyStreams(new BackupReader(bytes));
  } catch (error) {
    if (error instanceof InputError || 'syscall' in (error as Error)) {
      throw error;
    }

    const place = error instanceof BrokenChain ? `Revision ${error.revision}: ` : '';
    throw damaged(place + (error as Error).message);
  }
}
