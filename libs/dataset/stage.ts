import { type Bytes, type Extent, Spool } from '#libs/files';
import { readRecordPages } from './reader.js';
import { UnorderedDigest } from './unordered-digest.js';

/** A dataset that was read to its end without a fault, and waits on disk to be stored. */
export interface StagedDataset {
  /** Of the content: the same for any record order, key order, spelling, encoding or container. */
  digest: string;
  conversations: number;
  conclusions: number;
  /** One JSON text for each DatasetRecord: all conversations, then all conclusions. */
  lines(): AsyncIterable<string>;
  /** Frees the disk space. Call it whatever happens. */
  discard(): Promise<void>;
}

async function fill(spool: Spool, bytes: Bytes): Promise<StagedDataset> {
  const digest = new UnorderedDigest();
  const conversations = { type: 'conversation', count: 0, extents: [] as Extent[] };
  const conclusions = { type: 'conclusion', count: 0, extents: [] as Extent[] };

  for await (const page of readRecordPages(bytes, { name: 'The dataset', form: 'dataset' })) {
    for (const section of [conversations, conclusions]) {
      const records = page.filter(({ type }) => type === section.type);
      const lines = records.map((record) => Buffer.from(`${JSON.stringify(record)}\n`));
      if (lines.length > 0) {
        lines.forEach((line) => digest.add(line));
        section.count += lines.length;
        section.extents.push(await spool.append(lines));
      }
    }
  }
  await spool.flush();

  return {
    digest: await digest.finish(),
    conversations: conversations.count,
    conclusions: conclusions.count,
    async *lines() {
      for (const extent of [...conversations.extents, ...conclusions.extents]) {
        yield* await spool.read(extent);
      }
    },
    discard: () => spool.close(),
  };
}

/** Reads a dataset, all or nothing, with only its ids in memory. Refuses it with an InputError. */
export async function stageDataset(bytes: Bytes): Promise<StagedDataset> {
  const spool = await Spool.create();
  try {
    return await fill(spool, bytes);
  } catch (error) {
    await spool.close();
    throw error;
  }
}
