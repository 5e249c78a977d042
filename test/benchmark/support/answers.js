const DISAGREEMENT = 0.15;

/** By page: the usual answer, and the other one. With only two, every tie can be broken. */
const WHOLE_ANSWERS = new Map(
  Object.entries({
    'decontextuality.interpret': [
      { restatement: 'Ana moved near the harbor in spring.', unresolved: [] },
      { restatement: 'Somebody moved.', unresolved: [{ term: 'they', missing: 'who' }] },
    ],
    'decontextuality.adjudicate': [{ verdict: 'match' }, { verdict: 'wrong-claim' }],
    'temporal.anchor': [
      { requires_time: true, time: 'March 2026' },
      { requires_time: true, time: 'April 2026' },
    ],
    'temporal.adjudicate': [{ verdict: 'match' }, { verdict: 'wrong-time' }],
    'atomicity.count': [{ count: 1 }, { count: 2 }],
    'entailment.split': [{ claims: ['Ana moved.'] }, { claims: ['Ana moved.', 'It was spring.'] }],
    'triviality.informativeness': [{ informative: true }, { informative: false }],
  }).map(([kind, answers]) => [kind, answers.map((answer) => JSON.stringify(answer))]),
);

const KEYED_ANSWERS = new Map([
  ['entailment.verdict', { field: 'statuses', values: ['"supported"', '"unsupported"'] }],
  ['triviality.execution', { field: 'derivable', values: ['false', 'true'] }],
]);

/** An answer as JSON text. `keys` is called only for a page that asks about several items. */
export function answerText(random, kind, keys) {
  const vote = (values) => values[random() < DISAGREEMENT ? 1 : 0];
  if (WHOLE_ANSWERS.has(kind)) {
    return vote(WHOLE_ANSWERS.get(kind));
  }

  const { field, values } = KEYED_ANSWERS.get(kind);
  const votes = keys().map((key) => `"${key}":${vote(values)}`);
  return `{"${field}":{${votes.join(',')}}}`;
}
