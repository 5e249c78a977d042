import { stat } from 'node:fs/promises';
import { withDatabase } from '../support/backends.js';
import { datasetFile, SHAPES } from '../support/datasets.js';
import { FINISHED, largeWorkspace } from '../support/large-workspace.js';
import { pagesOfLines } from '../support/lines.js';
import { timed } from '../support/measures.js';
import { count, row } from '../support/rows.js';
import { Service } from '../support/service.js';

/** Two timings of the same work differ by up to a fifth. */
const THE_SAME = 1.2;

export const importedConclusions = (bench) => bench.scaled(100_000);

function parsingAndInserting(bench, file) {
  return withDatabase(bench.newPlace('lines'), async (database) => {
    await database.execute('create table lines (id bigserial primary key, line text not null)');
    return timed(async () => {
      for await (const lines of pagesOfLines(file)) {
        lines.forEach((line) => JSON.parse(line));
        await database.query('insert into lines (line) select unnest($1::text[])', [lines]);
      }
    });
  });
}

async function watchImport(service, file) {
  const { size } = await stat(file);
  return { ...(await service.watch(() => service.import(file))), file, bytes: size };
}

export function importIntoEmptyStore(bench, conclusions, shape = SHAPES.short) {
  const label = `import-${conclusions}-${shape.messages}`;
  return bench.once(label, async () => {
    const file = await datasetFile(bench, 'import', conclusions, shape);
    return Service.inEmptyWorkspace(bench, label, async (service) => {
      await service.caughtUp();
      return watchImport(service, file);
    });
  });
}

async function importIntoFullStore(bench, file) {
  const workspace = await largeWorkspace(bench);
  const result = await watchImport(await workspace.serviceAt(FINISHED), file);
  // Or it would go on projecting the dataset while the next thing is timed.
  await workspace.stop();
  return result;
}

export async function importing(bench) {
  const conclusions = importedConclusions(bench);
  const work = `Import of ${count(conclusions)} conclusions`;
  const rows = [];

  for (const shape of Object.values(SHAPES)) {
    const { ms, file } = await importIntoEmptyStore(bench, conclusions, shape);
    const { ms: baseline } = await parsingAndInserting(bench, file);
    const figures = { measured: ms, baseline, unit: 'ms', against: 'parsing and inserting' };
    rows.push(row(`${work}, ${shape.words}`, { ...figures, atMost: 3 }));
  }

  const empty = await importIntoEmptyStore(bench, conclusions);
  const full = await importIntoFullStore(bench, empty.file);
  const figures = { measured: full.ms, baseline: empty.ms, unit: 'ms', against: 'an empty store' };
  return [...rows, row(`${work}, full store`, { ...figures, atMost: THE_SAME })];
}
