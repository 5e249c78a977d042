import { clamp } from 'es-toolkit/math';
import type { paths, Schemas } from '#libs/client';
import { CLAIM_STATUSES, DECONTEXTUALITY_VERDICTS, TEMPORAL_STATUSES } from '#libs/protocol';
import { FIELD } from './judge-lookup.js';
import { Opinions, type Simulation } from './opinions.js';

export type Task = Schemas['Task'];
export type Answer =
  paths['/api/leases/{lease}/answer']['post']['requestBody']['content']['application/json'];
export type Answerer = (task: Task) => Answer;

const BOOLEANS = [true, false];
const USUAL_COUNTS = [1, 2, 3];
const MAX_CLAIMS = 50;
const MAX_TIME_CHARACTERS = 200;

const VERDICT_OF_STATUS = {
  adequate: 'match',
  incorrect: 'wrong-time',
  missing: 'indeterminate',
  not_required: 'not-time-dependent',
} as const;

/** Among four values at most, so that the recommended roster can break every tie. */
function voteOnCount(opinions: Opinions, field: string): number {
  const judged = Number(opinions.judged(field) ?? 1);
  return opinions.vote(field, [...new Set([...USUAL_COUNTS, judged])]);
}

function anchorOf(opinions: Opinions, task: Schemas['TemporalAnchorTask']): Answer {
  const status = opinions.vote(FIELD.status(task.conclusion), TEMPORAL_STATUSES);
  if (status === 'not_required') {
    return { requires_time: false };
  }
  if (status === 'missing') {
    return { requires_time: true, cannot_tell: true };
  }
  const judged = String(opinions.judged(FIELD.anchor(task.conclusion)) ?? '').trim();
  const time = judged || (task.timestamps[0] ?? 'the day of the conversation');
  return { requires_time: true, time: time.slice(0, MAX_TIME_CHARACTERS) };
}

function splitOf(opinions: Opinions, conclusion: string): Answer {
  const count = voteOnCount(opinions, FIELD.claimCount(conclusion));
  const length = clamp(count, 1, MAX_CLAIMS);
  return { claims: Array.from({ length }, (_, index) => `Simulated claim ${index + 1}.`) };
}

function byKey<Item extends { key: string }, Vote>(items: Item[], vote: (item: Item) => Vote) {
  return Object.fromEntries(items.map((item) => [item.key, vote(item)]));
}

function answerOf(opinions: Opinions, task: Task): Answer {
  switch (task.kind) {
    case 'decontextuality.interpret':
      return {
        restatement: `Simulated restatement ${opinions.mark(task.conclusion)}.`,
        unresolved: [],
      };
    case 'decontextuality.adjudicate': {
      const field = FIELD.verdict(task.conclusion);
      return { verdict: opinions.vote(field, DECONTEXTUALITY_VERDICTS, task.restatement) };
    }
    case 'temporal.anchor':
      return anchorOf(opinions, task);
    case 'temporal.adjudicate': {
      const status = opinions.vote(FIELD.status(task.conclusion), TEMPORAL_STATUSES, task.time);
      return { verdict: VERDICT_OF_STATUS[status] };
    }
    case 'atomicity.count':
      return { count: voteOnCount(opinions, FIELD.count(task.conclusion)) };
    case 'entailment.split':
      return splitOf(opinions, task.conclusion);
    case 'entailment.verdict':
      return {
        statuses: byKey(task.claims, ({ text }) =>
          opinions.vote(FIELD.claim(text, task.evidence), CLAIM_STATUSES),
        ),
      };
    case 'triviality.informativeness':
      return { informative: opinions.vote(FIELD.informative(task.conclusion), BOOLEANS) };
    case 'triviality.execution':
      return {
        derivable: byKey(task.comparisons, ({ key, conversation }) =>
          opinions.vote(FIELD.comparison(task.conclusion, key, conversation), BOOLEANS),
        ),
      };
    case 'rubric.label':
      return { label: opinions.vote(JSON.stringify([task.input, task.outputs]), task.levels) };
  }
}

/** How one labeler of a simulation, told from the others by `labeler`, answers any task. */
export function simulatedAnswerer(simulation: Simulation, labeler: string | number): Answerer {
  const opinions = new Opinions(simulation, labeler);
  return (task) => answerOf(opinions, task);
}
