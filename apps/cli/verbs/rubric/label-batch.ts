import type { BatchPlan } from '#libs/rubrics';
import { type CallOptions, connect, listPeople } from '../../service/index.js';
import { printResult } from '../../terminal/output.js';
import { waitFor } from '../../terminal/waiting.js';
import { linesBody } from './upload.js';
import { printWarnings } from './wording.js';

export interface BatchOptions extends BatchPlan, CallOptions {
  name?: string;
}

const LABELERS_TO_BREAK_A_TIE = 3;

/** Opens the sample as a batch of the service. The names of variants are not sent. */
export async function labelInBatch(
  rubricPath: string,
  itemsPath: string,
  options: BatchOptions,
): Promise<void> {
  const { readItems, readRubric } = await import('#libs/rubrics');
  const rubric = await readRubric(rubricPath);
  const items = (await readItems(itemsPath)).map(({ variants, tainted, ...item }) => item);

  const api = await connect(options);
  const { size, seed, overlap, name } = options;
  const creating = api.post('/api/rubrics/batches', {
    params: { query: { size, seed, overlap, name } },
    ...(await linesBody({ rubric }, items)),
  });
  const batch = await waitFor('Drawing the sample', creating);

  const labelers = (await listPeople(api)).filter(
    ({ role, active }) => role === 'labeler' && active,
  );
  if (batch.overlap > 0 && labelers.length < LABELERS_TO_BREAK_A_TIE) {
    printWarnings([
      'A run on which the two labelers differ stays tied until a third joins. ' +
        'It still counts in a calibration.',
    ]);
  }
  printResult({ ...batch, seed }, options, ({ id, sampled, runs }) =>
    [
      `Batch ${id} is open: ${sampled} of ${runs} runs, drawn with seed ${seed}.`,
      `${batch.overlap} of them go to two labelers. Follow it with: falinks batch status ${id}`,
      `Then give ${id} to falinks rubric calibrate, in place of a sheet.`,
    ].join('\n'),
  );
}
