import { conclusion, CONVERSATIONS, MESSAGES, setUpRig } from './rig.js';
import { completion, inTurn } from './scripted-endpoint.js';

const rig = setUpRig();
const text = 'Ana moved to Porto.';
const refusal = completion({ refusal: 'No.' });
const comparedWith = ({ triviality }) => triviality.comparisons.map((each) => each.conversation_id);

test('no blind call holds a word of the conversation, and no instructions hold material', async () => {
  await rig.judge([conclusion({ source_indices: [1], subject: 'peer-7' })]);
  const blind = ['decontextuality-interpret', 'temporal-anchor', 'atomicity', 'economy-segments'];
  for (const name of blind) {
    const bodies = rig.endpoint.calls.filter((call) => call.name === name).map(({ body }) => body);
    expect(bodies).toHaveLength(1);
    expect(JSON.stringify(bodies)).not.toMatch(/ferret|Last week|peer-7/);
  }
  for (const { body } of rig.endpoint.calls) {
    expect(body.messages.map(({ role }) => role)).toEqual(['system', 'user']);
    expect(body.messages[0].content).not.toMatch(/Porto|ferret|Topic \d/);
  }
});

test('decontextuality drops the subject key and its possessive before adjudication', async () => {
  const terms = ['JAMES', "james's", 'James’s', "James'", "James's boss", 'it'];
  rig.script['decontextuality-interpret'] = () => ({
    restatement: 'James [GUESS] moved.',
    subject_key: 'James',
    unresolved: terms.map((term) => ({ term, missing: 'who' })),
    core_guess: true,
  });
  rig.script['decontextuality-adjudicate'] = () => ({ reasoning: '', verdict: 'Wrong-Referent' });

  const { output } = await rig.judge([conclusion()], { criteria: ['decontextuality'] });
  expect(rig.endpoint.calls.map(({ material }) => material)).toEqual([
    { conclusion: text },
    {
      conclusion: text,
      restatement: 'James [GUESS] moved.',
      unresolved: terms.slice(4).map((term) => ({ term, missing: 'who' })),
      core_guess: true,
      conversation: MESSAGES,
    },
  ]);
  expect(output.k.decontextuality).toMatchObject({
    correct: false,
    failure_mode: 'wrong_referent',
  });
});

test.each([
  ['match', 'adequate'],
  ['wrong-time', 'incorrect'],
  ['indeterminate', 'missing'],
  ['not-time-dependent', 'not_required'],
])('temporal adjudicates even a timeless first answer: %s is %s', async (verdict, status) => {
  rig.script['temporal-anchor'] = () => ({ time_dependent: false, anchor: null });
  rig.script['temporal-adjudicate'] = () => ({ reasoning: '', verdict });
  const { output } = await rig.judge([conclusion()], { criteria: ['temporal'] });
  expect(output.k.temporal).toMatchObject({ status, time_dependent: false, anchor: null });
});

test('temporal shows the cited timestamps or else all, and skips undated conversations', async () => {
  const conclusions = [
    conclusion({ id: 'cited', source_indices: [1] }),
    conclusion({ id: 'uncited' }),
    conclusion({ id: 'undated', conversation_id: 'other-1' }),
  ];
  const { criteria } = await rig.judge(conclusions, { criteria: ['temporal'] });
  const shown = [
    { conclusion: text, timestamps: ['2026-03-09'] },
    { conclusion: text, timestamps: ['1:56 pm on 8 March, 2026', '2026-03-09'] },
  ];
  const first = { time_dependent: true, anchor: '2026-03', conversation: MESSAGES };
  expect(rig.endpoint.shown('temporal-anchor')).toEqual(shown);
  expect(rig.endpoint.shown('temporal-adjudicate')).toEqual(
    shown.map((each) => ({ ...each, ...first })),
  );
  expect(criteria).toEqual([{ criterion: 'temporal', asked: 2, not_applicable: 1 }]);
});

test('entailment sees the cited messages alone, and skips uncited conclusions', async () => {
  const conclusions = [conclusion({ source_indices: [1] }), conclusion({ id: 'uncited' })];
  const { output } = await rig.judge(conclusions, { criteria: ['entailment'] });
  expect(rig.endpoint.shown('entailment')).toEqual([{ conclusion: text, evidence: [MESSAGES[1]] }]);
  expect(output.k.entailment.claims).toEqual([{ text, status: 'supported' }]);
  expect(output.uncited).toBeUndefined();
});

test('triviality asks of five other conversations, never the source or a copy', async () => {
  const copies = CONVERSATIONS.slice(0, 2).map((each) => ({ ...each, id: `a copy of ${each.id}` }));
  rig.script.triviality = ({ conversation: [message] }) =>
    message.text === 'Topic 5' ? refusal : { reasoning: '', derivable: message.text < 'Topic 3' };
  const conversations = [...copies, ...CONVERSATIONS.slice(0, 6)];
  const { output } = await rig.judge([conclusion()], { criteria: ['triviality'], conversations });

  expect(output.k.triviality.comparisons.map(Object.values).sort()).toEqual([
    ['a copy of other-1', true],
    ['other-2', true],
    ['other-3', false],
    ['other-4', false],
    ['other-5', null],
  ]);
});

test('comparisons follow the seed and not the file, and a rerun keeps them', async () => {
  const compare = (conclusions, options) =>
    rig.judge(conclusions, { criteria: ['triviality'], ...options });
  const first = await compare([conclusion()]);
  const chosen = comparedWith(first.output.k);
  const reversed = await compare([conclusion()], { conversations: CONVERSATIONS.toReversed() });
  const reseeded = await compare([conclusion()], { seed: 2 });
  const rerun = await compare(first.conclusions, { seed: 2 });
  const fromEarlier = await compare([conclusion()], { seed: 2, earlier: first });

  expect(comparedWith(reversed.output.k)).toEqual(chosen);
  expect(comparedWith(reseeded.output.k)).not.toEqual(chosen);
  expect(comparedWith(rerun.output.k)).toEqual(chosen);
  expect(comparedWith(fromEarlier.output.k)).toEqual(chosen);

  const labeled = first.output.k.triviality;
  const sample = [{ criterion: 'triviality', conclusion_id: 'k', judge_output: labeled }];
  const onSample = await compare(reseeded.conclusions, { seed: 2, sample });
  expect(comparedWith(onSample.output.k)).toEqual(chosen);
});

test('a limited rerun judges only sampled pairs, and never mixes two judges in a criterion', async () => {
  const criteria = ['atomicity', 'triviality'];
  const first = await rig.judge([conclusion(), conclusion({ id: 'left', text: 'Other.' })], {
    criteria,
  });
  const sample = [
    { conclusion_id: 'k', criterion: 'triviality' },
    { conclusion_id: 'left', criterion: 'atomicity' },
  ];
  const options = { sample, criteria: ['triviality'] };
  const { output, usage } = await rig.judge(first.conclusions, options, { model: 'scripted-2' });

  expect(usage.calls).toBe(5);
  expect(output.k.triviality.model).toBe('scripted-2');
  expect(output.k.atomicity).toEqual(first.output.k.atomicity);
  expect(output.left.triviality).toEqual({
    comparisons: comparedWith(first.output.left).map((id) => ({
      conversation_id: id,
      derivable: null,
    })),
  });
});

test('economy is the share of tested segments whose removal changes a verdict', async () => {
  const whole = 'Ana, a chemist, happily moved to Porto in March, by train.';
  const segments = [', a chemist,', 'happily', 'in March', ', by train'];
  rig.script['economy-segments'] = () => ({ segments });
  rig.script['temporal-adjudicate'] = ({ conclusion: shown }) => ({
    reasoning: '',
    verdict: shown.includes('March') ? 'match' : 'indeterminate',
  });
  rig.script.entailment = ({ conclusion: shown }) =>
    shown.includes('train') ? { claims: [{ text: shown, status: 'supported' }] } : refusal;

  const judged = conclusion({ text: whole, source_indices: [1] });
  const { output } = await rig.judge([judged], { criteria: ['decontextuality', 'economy'] });
  expect(rig.endpoint.shown('decontextuality-interpret').map((each) => each.conclusion)).toEqual([
    whole,
    'Ana happily moved to Porto in March, by train.',
    'Ana, a chemist, moved to Porto in March, by train.',
    'Ana, a chemist, happily moved to Porto, by train.',
    'Ana, a chemist, happily moved to Porto in March.',
  ]);
  expect(output.k.economy.segments.map(({ changed }) => changed)).toEqual([
    [],
    [],
    ['temporal'],
    null,
  ]);
  expect(output.k.economy.score).toBe(1 / 3);
});

test('a segment that is not in the conclusion is a malformed answer', async () => {
  rig.script['economy-segments'] = () => ({ segments: ['to Lisbon'] });
  const { output } = await rig.judge([conclusion()], { criteria: ['atomicity', 'economy'] });
  expect(output.k.economy.missing).toBe('malformed');
});

test('coverage is the share of a key that is made without the conclusions', async () => {
  const facts = ['one', 'two', 'three', 'four'];
  const checked = [4, 3, 2, 1].map((number) => ({ number, covered: number === 2 }));
  rig.script['coverage-key'] = () => ({ facts });
  rig.script['coverage-check'] = inTurn({ facts: checked.slice(1) }, { facts: checked });

  const { output, answerKeys } = await rig.judge([conclusion()], { criteria: ['coverage'] });
  expect(rig.endpoint.shown('coverage-key')).toEqual([{ conversation: MESSAGES }]);
  expect(output.source.coverage).toMatchObject({
    score: 0.25,
    covered: [false, true, false, false],
  });
  expect(answerKeys).toEqual([{ conversation_id: 'source', facts }]);
});

test('a checked answer key takes the place of a generated one', async () => {
  const answerKeys = [{ conversation_id: 'source', facts: ['checked'] }];
  await rig.judge([conclusion()], { criteria: ['coverage'], answerKeys });
  expect(rig.endpoint.calls.map(({ material }) => material)).toEqual([
    { facts: [{ number: 1, text: 'checked' }], conclusions: [text] },
  ]);
});

test('redundancy counts conclusions in a duplicate pair, and the largest cluster', async () => {
  rig.script.redundancy = () => ({
    duplicate_pairs: [
      { first: 1, second: 2 },
      { first: 2, second: 3 },
    ],
    clusters: [
      { topic: 'pets', members: [5] },
      { topic: 'moving', members: [1, 2, 3, 4] },
    ],
  });
  const conclusions = [...'abcde'].map((id) => conclusion({ id }));
  const { output } = await rig.judge(conclusions, { criteria: ['redundancy'] });
  expect(output.source.redundancy).toMatchObject({ duplicate_rate: 0.6, fixation: 0.8 });
});
