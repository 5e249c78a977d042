const DISAGREEMENT = 0.2;

/** By page: the usual answer, and the other one. With only two, every tie can be broken. */
const WHOLE_ANSWERS = new Map(
  Object.entries({
    'decontextuality.interpret': [
      { restatement: 'Ana moved near the harbor on day #.', unresolved: [] },
      { restatement: 'Somebody moved on day #.', unresolved: [{ term: 'they', missing: 'who' }] },
    ],
    'decontextuality.adjudicate': [{ verdict: 'match' }, { verdict: 'wrong-claim' }],
    'temporal.anchor': [
      { requires_time: true, time: '# days before March 2026' },
      { requires_time: true, time: '# days before April 2026' },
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
    // No two people write the same free text, so each is adjudicated on its own.
    return vote(WHOLE_ANSWERS.get(kind)).replace('#', Math.floor(random() * 1000));
  }

  const { field, values } = KEYED_ANSWERS.get(kind);
  const votes = keys().map((key) => `"${key}":${vote(values)}`);
  return `{"${field}":{${votes.join(',')}}}`;
}
