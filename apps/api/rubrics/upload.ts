import type { z } from 'zod';
import { type Fault, Faults, faultsOf, InputError, readJsonRecords } from '#libs/files';

interface Layout<Heading, Value> {
  heading: z.ZodType<Heading>;
  record: z.ZodType<Value>;
  /** Takes each sound record, and may find a fault in it. */
  accept: (value: Value, line: number, heading: Heading) => Fault | null;
}

/** Reads JSON Lines whose first line is about the rubric, all or nothing, and gives that line. */
export async function readUpload<Heading, Value>(
  bytes: AsyncIterable<Uint8Array>,
  layout: Layout<Heading, Value>,
): Promise<Heading> {
  const faults = new Faults();
  let heading: Heading | undefined;
  let records = 0;

  for await (const page of readJsonRecords(bytes)) {
    page.faults.forEach((fault) => faults.add(fault));

    for (const { line, value } of page.records) {
      if (heading === undefined) {
        heading = headingOf(layout.heading, value);
        continue;
      }

      const { success, data, error } = layout.record.safeParse(value);
      const found = success ? [layout.accept(data, line, heading)] : faultsOf(error);
      found.forEach((fault) => fault && faults.add({ line, ...fault }));
      records += 1;
    }
  }

  faults.throwIfAny('The upload');
  if (heading === undefined || records === 0) {
    throw new InputError('The upload needs a line with the rubric, and then a line for each run.');
  }
  return heading;
}

function headingOf<Heading>(schema: z.ZodType<Heading>, value: unknown): Heading {
  const { success, data, error } = schema.safeParse(value);
  if (!success) {
    throw new InputError('The first line must give the rubric:', faultsOf(error));
  }
  return data;
}
