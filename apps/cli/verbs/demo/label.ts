import { type Api, createApi } from '#libs/client';
import { addSimulatedLabelers, type Simulation, workUntilDone } from '#libs/simulated-labelers';
import { counted } from '#libs/wording';
import { uploadDataset } from '../../service/index.js';
import { patientFetch } from '../../service/transport.js';
import { printNote } from '../../terminal/output.js';
import { waitFor } from '../../terminal/waiting.js';
import type { SamplingOptions } from '../batch/sampling-options.js';

export interface Demo extends SamplingOptions, Simulation {
  file: string;
  labelers: number;
}

export interface Labeled {
  operator: Api;
  batch: string;
  answers: number;
}

/** An answer can create more tasks, so the total grows as the work goes on. */
async function answersSoFar(operator: Api, id: string): Promise<[number, number]> {
  const { criteria } = await operator.get('/api/batches/{id}', { params: { path: { id } } });
  const pages = criteria.flatMap((criterion) => criterion.pages);
  const done = pages.reduce((sum, { answers }) => sum + answers, 0);
  return [done, pages.reduce((sum, { remaining }) => sum + remaining, done)];
}

/** Does what an operator and a team would do, through the HTTP API. */
export async function labelBatch(url: string, operatorToken: string, demo: Demo): Promise<Labeled> {
  const signIn = (token: string) => createApi({ url, token, fetch: patientFetch });
  const operator = signIn(operatorToken);
  const dataset = await uploadDataset(operator, demo.file);
  const { conversations, conclusions } = dataset;
  printNote(
    `Imported ${counted(conversations, 'conversation')} and ${counted(conclusions, 'conclusion')}.`,
  );

  const { seed, n, responses } = demo;
  const labelers = await addSimulatedLabelers(operator, signIn, demo.labelers, demo);
  const { id } = await operator.post('/api/batches', {
    body: { dataset: dataset.id, seed, n, responses, name: 'Simulated labels' },
  });

  const labeling = workUntilDone(labelers, { inTurns: true });
  const answers = await waitFor('Labeling', labeling, () => answersSoFar(operator, id));
  return { operator, batch: id, answers };
}
