import { createReadStream } from 'node:fs';
import type { z } from 'zod';
import {
  type Fault,
  Faults,
  faultsOf,
  InputError,
  MAX_LISTED_FAULTS,
  type JsonObject,
  type JsonRecord,
  namingFile,
  readJsonRecords,
} from '#libs/files';
import { cellKey } from '#libs/protocol';
import {
  type Export,
  EXPORT_FORMAT,
  exportSchema,
  type Label,
  labelSchema,
  type Omitted,
  omittedSchema,
} from './schema.js';

const frameSchema = exportSchema.omit({ labels: true, omitted: true });
const scopeLineSchema = exportSchema.shape.scope;

const READING = { collections: ['labels', 'omitted'], keepsWrapper: true };

/** Puts an export together from the records of either of its JSON forms. */
class Assembly {
  readonly faults = new Faults();
  private readonly labels: Label[] = [];
  private readonly omitted: Omitted[] = [];
  private readonly scope: string[][] = [];
  private opening?: JsonObject;
  private closing?: JsonObject;

  add({ value, line, collection }: JsonRecord): void {
    switch (collection ?? value.type) {
      case 'labels':
      case 'label':
        return this.keep(this.labels, labelSchema, value, line);
      case 'omitted':
        return this.keep(this.omitted, omittedSchema, value, line);
      case 'scope':
        return this.keep(this.scope, scopeLineSchema, value.digests, line);
      case 'header':
        return this.open(value);
      case 'summary':
        this.closing = value;
        return;
      default:
        // What is left of a JSON document without its lists both opens and closes it.
        this.open(value);
        this.closing = value;
    }
  }

  finish(): Export {
    this.faults.throwIfAny('The export');
    if (!this.opening) {
      throw notAnExport();
    }
    if (!this.closing) {
      throw new InputError('The export is cut short: its last line, the summary, is missing.');
    }

    const frame = frameSchema.safeParse({
      scope: this.scope.flat(),
      ...this.opening,
      ...this.closing,
    });
    if (!frame.success) {
      throw new InputError(
        'The export is not valid:',
        faultsOf(frame.error).slice(0, MAX_LISTED_FAULTS),
      );
    }
    const { labelers, agreement, ...opening } = frame.data;
    return { ...opening, labels: this.labels, omitted: this.omitted, labelers, agreement };
  }

  private open(opening: JsonObject): void {
    const { format } = opening;
    if (format === undefined || !('batch' in opening)) {
      throw notAnExport();
    }
    if (typeof format === 'number' && format > EXPORT_FORMAT) {
      throw new InputError(`The export is in format ${format}, which needs a newer Falinks.`);
    }
    if (this.opening) {
      throw new InputError('The file holds more than one export. Give each as a file of its own.');
    }
    this.opening = opening;
  }

  private keep<Item>(items: Item[], schema: z.ZodType<Item>, value: unknown, line: number): void {
    const result = schema.safeParse(value);
    if (result.success) {
      items.push(result.data);
    } else {
      faultsOf(result.error).forEach((fault) => this.faults.add({ ...fault, line }));
    }
  }
}

function notAnExport(): InputError {
  return new InputError('This is not a Falinks export. Make one with `falinks export`.');
}

function refuseCsv({ message }: Fault): void {
  if (message.includes('conclusion_id')) {
    throw new InputError(
      'A CSV export holds only the labels, without the cells and rules that are needed here. ' +
        'Export the batch as JSON or JSON Lines.',
    );
  }
}

/** A label that was lost or doubled on the way would silently bend every rate. */
function checkCounts({ cells, labels }: Export): void {
  const counts = new Map(cells.map((cell) => [cellKey(cell), 0]));
  for (const key of labels.map(cellKey)) {
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }

  const resolved = new Map(cells.map((cell) => [cellKey(cell), cell.resolved]));
  for (const [key, count] of counts) {
    const declared = resolved.get(key) ?? 0;
    if (count !== declared) {
      throw new InputError(
        `The export has been changed: the cell "${key}" declares ${declared} labels and has ${count}.`,
      );
    }
  }
}

export interface ExportReading {
  /** For an audit, to which labels that do not match their cells are a finding. */
  allowsMiscounts?: boolean;
}

/** Reads and validates an export that was saved as JSON or JSON Lines, a label at a time. */
export function readExportFile(path: string, reading: ExportReading = {}): Promise<Export> {
  return namingFile(path, async () => {
    const assembly = new Assembly();

    for await (const { records, faults } of readJsonRecords(createReadStream(path), READING)) {
      faults.filter(({ line }) => line === 1).forEach(refuseCsv);
      faults.forEach((fault) => assembly.faults.add(fault));
      records.forEach((record) => assembly.add(record));
    }

    const exported = assembly.finish();
    if (!reading.allowsMiscounts) {
      checkCounts(exported);
    }
    return exported;
  });
}
