import { parentPort, workerData } from 'node:worker_threads';
import readWorkbook from 'read-excel-file/node';

/** As much text as a CSV sheet may hold. A workbook keeps a repeated text only once. */
const MAX_CHARACTERS = 64 * 1024 * 1024;

export interface Tab {
  name: string;
  rows: string[][];
}

export type FromWorker = Tab[] | 'unreadable' | 'too_large';

function textOfCell(cell: unknown): string {
  if (cell instanceof Date) {
    return cell.toJSON() ?? '';
  }
  return typeof cell === 'number' || typeof cell === 'boolean' || typeof cell === 'string'
    ? String(cell).trim()
    : '';
}

async function unpack(path: string): Promise<FromWorker> {
  const sheets = await readWorkbook(path).catch(() => null);
  if (!sheets) {
    return 'unreadable';
  }

  let characters = 0;
  const measured = (cell: unknown) => {
    const text = textOfCell(cell);
    characters += text.length + 1;
    return text;
  };
  const tabs = sheets.map(({ sheet, data }) => ({
    name: sheet,
    rows: data.map((cells) => cells.map(measured)),
  }));
  return characters > MAX_CHARACTERS ? 'too_large' : tabs;
}

parentPort?.postMessage(await unpack(workerData as string));
