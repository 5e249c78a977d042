import type { Api, Schemas } from '#libs/client';
import { type Answer, type Answerer, simulatedAnswerer, type Task } from './answers.js';
import type { Simulation } from './opinions.js';

export interface Labeler {
  name: string;
  /** Signed in as this labeler. */
  api: Api;
  answer: Answerer;
}

export interface WorkOptions {
  /** One task each, in turn, so that a seed fixes the result. Otherwise all work at once. */
  inTurns?: boolean;
  /** Called when the service has acknowledged an answer. */
  onAnswer?: (task: Task, answer: Answer, labeler: Labeler) => void;
  signal?: AbortSignal;
}

type Outcome = 'answered' | NonNullable<Schemas['Next']['reason']>;

export class DeadlockError extends Error {}

/** Adds simulated labelers to the roster, under names that say what they are. */
export async function addSimulatedLabelers(
  operator: Api,
  signIn: (token: string) => Api,
  count: number,
  simulation: Simulation,
): Promise<(Labeler & Schemas['Invitation'])[]> {
  const labelers = [];
  for (let number = 1; number <= count; number++) {
    const name = `Simulated labeler ${number}`;
    const invitation = await operator.post('/api/people', { body: { name, role: 'labeler' } });
    const answer = simulatedAnswerer(simulation, number);
    labelers.push({ ...invitation, name, api: signIn(invitation.token), answer });
  }
  return labelers;
}

/** Takes one task and answers it, or gives the reason why there was none. */
export async function workOnce(labeler: Labeler, options: WorkOptions = {}): Promise<Outcome> {
  options.signal?.throwIfAborted();
  const { task, reason = 'waiting' } = await labeler.api.post('/api/queue/next');
  if (!task) {
    return reason;
  }

  const body = labeler.answer(task);
  const params = { path: { lease: task.lease } };
  await labeler.api.post('/api/leases/{lease}/answer', { params, body });
  options.onAnswer?.(task, body, labeler);
  return 'answered';
}

async function roundInTurns(labelers: Labeler[], options: WorkOptions): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const labeler of labelers) {
    outcomes.push(await workOnce(labeler, options));
  }
  return outcomes;
}

/** Everybody works until they get no task. One failure stops them all. */
async function roundAtOnce(labelers: Labeler[], options: WorkOptions): Promise<Outcome[]> {
  const failure = new AbortController();
  const outcomes = await Promise.all(
    labelers.map(async (labeler) => {
      let outcome: Outcome = 'answered';
      try {
        while (outcome === 'answered' && !failure.signal.aborted) {
          outcome = await workOnce(labeler, options);
        }
      } catch (error) {
        failure.abort(error);
      }
      return outcome;
    }),
  );
  failure.signal.throwIfAborted();
  return outcomes;
}

/**
 * Works until everybody is told `finished` or `ineligible`, and gives the number of answers.
 * The labelers must be all who are present: waiting for anybody else counts as a deadlock.
 */
export async function workUntilDone(
  labelers: Labeler[],
  options: WorkOptions = {},
): Promise<number> {
  const playRound = options.inTurns ? roundInTurns : roundAtOnce;
  let answers = 0;
  const onAnswer: WorkOptions['onAnswer'] = (...answered) => {
    answers += 1;
    options.onAnswer?.(...answered);
  };

  // An answer can bring work to somebody who had none, so only a round without one is the last.
  let outcomes: Outcome[];
  let answersBefore: number;
  do {
    answersBefore = answers;
    outcomes = await playRound(labelers, { ...options, onAnswer });
  } while (answers > answersBefore);

  const waiting = labelers.filter((_, index) => outcomes[index] === 'waiting');
  if (waiting.length > 0) {
    const names = waiting.map(({ name }) => name).join(', ');
    throw new DeadlockError(
      `Deadlock after ${answers} answers: nobody gets a task, and ${names} must still wait.`,
    );
  }
  return answers;
}
