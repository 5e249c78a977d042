import { judgmentOfPage, pageNamed } from '../criteria/index.js';
import { Refusal } from '../refusal.js';
import { keysOf, type PairRecord, type TaskRecord } from './pair-record.js';

function invalid(kind: string, fault: string): Refusal {
  return new Refusal('invalid', 'invalid_answer', `This is no answer to ${kind}: ${fault}.`);
}

/** Checks an answer against the task's page, and returns it in the form in which it is stored. */
export function checkedAnswer(pair: PairRecord, task: TaskRecord, given: unknown): unknown {
  const result = pageNamed(task.page).answer.safeParse(given);
  if (!result.success) {
    const faults = result.error.issues
      .slice(0, 10)
      .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
    throw invalid(task.page, faults.join('; '));
  }

  const judgment = judgmentOfPage(task.page);
  const fault = judgment.faultOf?.(result.data, pair);
  if (fault) {
    throw invalid(task.page, fault);
  }
  if (judgment.keyed) {
    const expected = keysOf(pair, task).map(String);
    const answered = Object.keys(judgment.values(result.data, pair) ?? {});
    if (JSON.stringify(answered) !== JSON.stringify(expected)) {
      throw invalid(task.page, `it must cover exactly the keys ${expected.join(', ')}`);
    }
  }
  return result.data;
}

/** The generated tasks that came about, or stayed away, because of an answer on this task. */
export function dependentTasks(pair: PairRecord, task: TaskRecord, lease: string): TaskRecord[] {
  const judgment = judgmentOfPage(task.page);
  const later = pair.tasks
    .slice(pair.tasks.indexOf(task) + 1)
    .filter(({ withdrawn }) => !withdrawn);
  return later.filter((other) => {
    if (other.adjudicates !== undefined) {
      return other.adjudicates === lease;
    }
    // Every tiebreak rests on the scored judgment: a diagnostic one waits for it to resolve.
    return other.tiebreak === true && (!judgment.diagnostic || other.page === task.page);
  });
}
