import { Faults, InputError, quote } from '#libs/files';
import { foldName, parseNumber } from '../input/spellings.js';
import type { HumanLabels, HumanRun } from '../human-labels.js';
import type { Level, Rubric } from '../rubric.js';
import { describeLevels, labelParser, labelSwapper } from '../scale.js';
import { readRows, type SheetRow } from './rows.js';
import { RunIds, type RunMatch, unescapeCell } from './run-ids.js';

interface RunDraft {
  runId: string;
  place: string;
  weight: number | null;
  stratum: string;
  labels: Map<string, { label: Level; place: string }>;
}

/** Gathers a sheet's rows by run, noting each fault with its row. */
class SheetReader {
  private readonly drafts = new Map<string, RunDraft>();
  private readonly unknownAliases = new Set<string>();
  private readonly parseLabel: (value: unknown) => Level | null;
  private readonly runIds: RunIds;
  private readonly isWeighted: boolean;
  private readonly hasDecimalComma: boolean;
  private swap?: (level: Level) => Level;
  private unlabeledRows = 0;
  private duplicateRows = 0;

  constructor(
    private readonly rubric: Rubric,
    private readonly rows: SheetRow[],
    judgedIds: ReadonlySet<string>,
    private readonly faults: Faults,
  ) {
    this.parseLabel = labelParser(rubric);
    this.runIds = new RunIds(
      judgedIds,
      rows.map((row) => row.run_id),
    );
    this.isWeighted = rows.some((row) => row.weight !== '');
    this.hasDecimalComma = rows.some((row) => row.weight.includes(','));
  }

  read(): HumanLabels {
    this.rows.forEach((row) => this.readRow(row));
    return {
      runs: [...this.drafts.values()].map((draft) => this.finish(draft)),
      unknownAliases: this.unknownAliases.size,
      unlabeledRows: this.unlabeledRows,
      duplicateRows: this.duplicateRows,
    };
  }

  private readRow(row: SheetRow): void {
    this.unlabeledRows += Number(row.label === '');
    const match = row.run_id === '' ? 'is empty' : this.runIds.match(row.run_id);

    if (match !== null && typeof match === 'object') {
      const draft = this.draftOf(match.runId, row);
      this.readWeight(row, draft);
      this.readLabel(row, draft, match);
    } else if (row.label !== '' && match === null) {
      this.unknownAliases.add(row.run_id);
    } else if (row.label !== '' && match !== null) {
      this.fault(row, 'run_id', match);
    }
  }

  private draftOf(runId: string, { place, stratum }: SheetRow): RunDraft {
    const draft = this.drafts.get(runId) ?? {
      runId,
      place,
      weight: null,
      stratum,
      labels: new Map(),
    };
    this.drafts.set(runId, draft);
    return draft;
  }

  private readWeight(row: SheetRow, draft: RunDraft): void {
    if (row.weight === '') {
      return;
    }

    const weight =
      this.hasDecimalComma && row.weight.includes('.') ? null : parseNumber(row.weight);
    if (weight === null || weight <= 0) {
      const rule = 'a number above 0, with one kind of decimal mark and no thousands separator';
      this.fault(row, 'weight', `${quote(row.weight)} must be ${rule}`);
    } else if (draft.weight && draft.weight !== weight) {
      this.fault(
        row,
        'weight',
        `is ${weight}, but the same run has ${draft.weight} in another row`,
      );
    }
    // 0 stands for a faulty weight, so that it is not also reported as missing.
    draft.weight ||= weight ?? 0;
  }

  private readLabel(row: SheetRow, draft: RunDraft, { swapped }: RunMatch): void {
    if (row.label === '') {
      return;
    }

    const shown = this.parseLabel(row.label) ?? this.parseLabel(unescapeCell(row.label));
    if (shown === null) {
      const levels = describeLevels(this.rubric);
      return this.fault(row, 'label', `${quote(row.label)} is not on the scale: ${levels}`);
    }
    if (row.rater === '') {
      return this.fault(row, 'rater', 'is empty');
    }

    const label = swapped ? (this.swap ??= labelSwapper(this.rubric))(shown) : shown;
    const rater = foldName(unescapeCell(row.rater)).replace(/\.$/, '');
    const earlier = draft.labels.get(rater);
    if (!earlier) {
      draft.labels.set(rater, { label, place: row.place });
    } else if (earlier.label === label) {
      this.duplicateRows += 1;
    } else {
      const run = quote(row.run_id);
      this.fault(row, 'label', `${row.rater} gave run ${run} another label in ${earlier.place}`);
    }
  }

  private finish({ runId, place, weight, stratum, labels }: RunDraft): HumanRun {
    if (this.isWeighted && weight === null && labels.size > 0) {
      this.fault({ place }, 'weight', 'is empty, though other runs have one');
    }
    return {
      runId,
      weight: weight ?? (this.isWeighted ? 0 : 1),
      stratum,
      ratings: [...labels].map(([rater, { label }]) => ({ rater, label })),
    };
  }

  private fault({ place }: { place: string }, column: string, message: string): void {
    this.faults.add({ field: `${place}, ${column}`, message });
  }
}

/** Reads the raters' labels from CSV or .xlsx. `judgedIds` are the ids that its cells may mean. */
export async function readSheet(
  path: string,
  rubric: Rubric,
  judgedIds: Iterable<string>,
): Promise<HumanLabels> {
  const faults = new Faults();
  const rows = await readRows(path, faults);
  const labels = new SheetReader(rubric, rows, new Set(judgedIds), faults).read();

  faults.throwIfAny(path);
  if (rows.every((row) => row.label === '')) {
    throw new InputError(`${path} has no labels yet: its label column is empty.`);
  }
  return labels;
}
