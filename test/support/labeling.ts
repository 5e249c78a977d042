import { asFile } from './datasets.js';

const byKey = (items, value) => Object.fromEntries(items.map(({ key }) => [key, value]));

const PLAIN_ANSWERS = {
  'decontextuality.interpret': () => ({ restatement: 'A reading.', unresolved: [] }),
  'decontextuality.adjudicate': () => ({ verdict: 'match' }),
  'temporal.anchor': () => ({ requires_time: true, time: 'March 2026' }),
  'temporal.adjudicate': () => ({ verdict: 'match' }),
  'atomicity.count': () => ({ count: 1 }),
  'entailment.split': () => ({ claims: ['A claim.'] }),
  'entailment.verdict': ({ claims }) => ({ statuses: byKey(claims, 'supported') }),
  'triviality.informativeness': () => ({ informative: true }),
  'triviality.execution': ({ comparisons }) => ({ derivable: byKey(comparisons, false) }),
};

/** An answer on which everybody agrees, and by which every pair passes. */
export function plainAnswer(task) {
  return PLAIN_ANSWERS[task.kind](task);
}

export async function nextTask(labeler) {
  return (await labeler.post('/api/queue/next')).task;
}

export function answer(labeler, task, given = plainAnswer(task)) {
  return labeler.post(`/api/leases/${task.lease}/answer`, given);
}

/** Lets the labelers take turns until none gets a task. Gives every task that was served. */
export async function takeTurns(labelers, answerTo = plainAnswer) {
  const served = [];
  for (let before = -1; before < served.length;) {
    before = served.length;
    for (const labeler of labelers) {
      const task = await nextTask(labeler);
      if (task) {
        served.push(task);
        await answer(labeler, task, answerTo(task, labeler));
      }
    }
  }
  return served;
}

/** Imports the records, and opens a batch on them. Gives the batch's path. */
export async function openBatch({ operator }, records, request) {
  const dataset = await operator.post('/api/datasets', asFile(records));
  const body = { dataset: dataset.id, seed: 1, n: 100, responses: 1, ...request };
  return `/api/batches/${(await operator.post('/api/batches', body)).id}`;
}

/** Closes every open batch and deactivates everybody, so that one service can serve many tests. */
export async function clearTheFloor({ operator }) {
  for (const { id, status } of await operator.get('/api/batches')) {
    if (status === 'open') {
      await operator.post(`/api/batches/${id}/close`);
    }
  }
  for (const { id, active } of await operator.get('/api/people')) {
    if (active) {
      await operator.post(`/api/people/${id}/deactivate`);
    }
  }
}
