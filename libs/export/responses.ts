import { flatMap } from 'es-toolkit/array/flatMap';
import type { Value } from '#events';
import {
  type Attempt,
  type Judgment,
  judgmentOfPage,
  type PairRecord,
  type PairResolution,
  required,
  type Response,
  responseOf,
  type TaskRecord,
} from '#libs/protocol';
import { fieldName } from './fields.js';
import type { ExportedResponse } from './schema.js';

/** In a closed batch nothing withdraws the adjudication of a retracted answer. */
function judgesRetractedAnswer(pair: PairRecord, { adjudicates }: TaskRecord): boolean {
  return pair.tasks.some(({ attempts }) =>
    attempts.some(({ lease, status }) => lease === adjudicates && status === 'retracted'),
  );
}

function standingOf(
  pair: PairRecord,
  task: TaskRecord,
  attempt: Attempt,
  counted: boolean,
): ExportedResponse['standing'] {
  if (attempt.status === 'retracted') {
    return 'retracted';
  }
  if (task.withdrawn || (task.adjudicates && judgesRetractedAnswer(pair, task))) {
    return 'void';
  }
  return counted ? 'counted' : 'surplus';
}

function namedValues(judgment: Judgment, { values }: Response): ExportedResponse['values'] {
  if (!values) {
    return null;
  }

  const named: Record<string, Value> = {};
  for (const [key, value] of Object.entries(values)) {
    named[fieldName(judgment, key)] = value;
  }
  return named;
}

function isAuthor(pair: PairRecord, judgment: Judgment, person: string): boolean {
  return pair.tasks.some(
    ({ page, attempts }) =>
      page === judgment.page.kind &&
      attempts.some((attempt) => attempt.person === person && attempt.answer !== undefined),
  );
}

function exportedResponse(
  pair: PairRecord,
  task: TaskRecord,
  attempt: Attempt,
  counted: Response | undefined,
): ExportedResponse {
  const judgment = judgmentOfPage(task.page);
  const isAdjudication = task.adjudicates !== undefined;
  const response = isAdjudication
    ? undefined
    : (counted ?? responseOf(pair, judgment, task, attempt));
  // A response and its adjudication both carry the flags that describe the two together.
  const adjudication = isAdjudication ? attempt : response?.adjudication;

  return {
    lease: attempt.lease,
    labeler: attempt.person,
    kind: task.page,
    answer: attempt.answer,
    values: response ? namedValues(judgment, response) : null,
    adjudicates: task.adjudicates ?? null,
    verdict: (response?.adjudication?.answer as { verdict: string } | undefined)?.verdict ?? null,
    standing: standingOf(pair, task, attempt, counted !== undefined),
    served_at: attempt.served_at,
    answered_at: required(attempt.answered_at, "an answer's time"),
    amended: attempt.first_answer !== undefined,
    tiebreak: task.tiebreak === true,
    temporal_override:
      adjudication !== undefined &&
      judgment.adjudication?.overrides?.(adjudication.answer) === true,
    adjudicated_by_coauthor:
      adjudication !== undefined && isAuthor(pair, judgment, adjudication.person),
  };
}

/** Every answer that was given on a pair, in the order of its tasks, whether or not it counts. */
export function responsesOf(pair: PairRecord, { judgments }: PairResolution): ExportedResponse[] {
  const counted = flatMap(judgments, ({ responses }) => responses);
  const exported: ExportedResponse[] = [];
  for (const task of pair.tasks) {
    for (const attempt of task.attempts.filter(({ answer }) => answer !== undefined)) {
      const response = counted.find(
        (each) => each.attempt === attempt || each.adjudication === attempt,
      );
      exported.push(exportedResponse(pair, task, attempt, response));
    }
  }
  return exported;
}
