import { createReadStream } from 'node:fs';
import type { z } from 'zod';
import { faultsOf } from '../documents.js';
import { Faults } from '../faults.js';
import { type Fault, InputError } from '../input-error.js';
import type { RecordOptions } from './record-splitter.js';
import { readJsonRecords } from './records.js';

/** A refusal names its file, because a command may read several. */
export async function namingFile<Result>(path: string, read: () => Promise<Result>) {
  try {
    return await read();
  } catch (error) {
    if (error instanceof Error && !error.message.includes(path)) {
      throw new InputError(`${path}: ${error.message}`);
    }
    throw error;
  }
}

/**
 * Hands each record of a file to `accept`, which may return a fault. The file is
 * refused as a whole if it has any fault, or no record.
 */
export async function forEachRecord<Value>(
  path: string,
  schema: z.ZodType<Value>,
  accept: (value: Value, line: number) => Fault | null,
  options: RecordOptions = {},
): Promise<void> {
  const faults = new Faults();
  let records = 0;

  await namingFile(path, async () => {
    for await (const page of readJsonRecords(createReadStream(path), options)) {
      page.faults.forEach((fault) => faults.add(fault));
      records += page.records.length;
      for (const { line, value } of page.records) {
        const result = schema.safeParse(value);
        const found = result.success ? [accept(result.data, line)] : faultsOf(result.error);
        found.forEach((fault) => fault && faults.add({ line, ...fault }));
      }
    }
  });

  faults.throwIfAny(path);
  if (records === 0) {
    throw new InputError(`${path} holds no records.`);
  }
}
