import { stageDataset } from '#libs/dataset';
import { readScope } from '#libs/planning';
import {
  CRITERION_NAMES,
  DEFAULT_RULES,
  drawSample,
  EarlierPartitions,
  holdoutCount,
} from '#libs/protocol';
import {
  asFile,
  comparisons,
  conclusion,
  conversation,
  conversations,
} from '../support/datasets.js';

async function draw(
  conclusions,
  { n = 10, seed = 1, criteria = CRITERION_NAMES, earlierPairs = [] } = {},
) {
  const staged = await stageDataset([Buffer.from(asFile([...conversations(7), ...conclusions]))]);
  const records = [];
  for await (const line of staged.lines()) {
    records.push(JSON.parse(line));
  }
  await staged.discard();

  const { population } = await readScope([records], { seed, criteria, leftOut: new Set() });
  const earlier = new EarlierPartitions();
  earlierPairs.forEach((pair) => earlier.add(pair));
  return drawSample({ population, plan: { n, seed, criteria }, rules: DEFAULT_RULES, earlier });
}

const many = (count, prefix = 'k', fields = {}) =>
  Array.from({ length: count }, (_, position) => conclusion(`${prefix}${position}`, fields));
const compound = { judge: { atomicity: { propositions: ['One.', 'Two.'] } } };
const atomicity = { criteria: ['atomicity'] };

function targetsOf({ cells }, criterion) {
  const targets = {};
  for (const cell of cells.filter((each) => each.criterion === criterion)) {
    targets[cell.stratum] = (targets[cell.stratum] ?? 0) + cell.target;
  }
  return targets;
}

const idsIn = ({ pairs }, partition) =>
  pairs
    .filter((pair) => pair.partition === partition)
    .map((pair) => pair.conclusion_id)
    .sort();

test('the holdout is a fifth, rounded half up', () => {
  expect([0, 1, 2, 3, 7, 8, 12, 13, 25, 100].map(holdoutCount)).toEqual([
    0, 0, 0, 1, 1, 2, 2, 3, 5, 20,
  ]);
});

test('an even target is halved, and an odd one favours the specified strata', async () => {
  const [even, odd] = [await draw(many(1), { n: 6 }), await draw(many(1), { n: 7 })];

  expect(targetsOf(odd, 'entailment')).toEqual({ pass: 7, fail: 7 });
  expect(Object.values(targetsOf(even, 'triviality'))).toEqual([3, 3, 3, 3]);
  expect(Object.values(targetsOf(even, 'temporal'))).toEqual([3, 3, 3, 3]);
  expect(targetsOf(odd, 'triviality')).toEqual({
    pass_boundary: 4,
    pass_non_boundary: 3,
    fail_boundary: 3,
    fail_non_boundary: 4,
  });
  expect(targetsOf(odd, 'temporal')).toEqual({
    not_required: 4,
    adequate: 4,
    missing: 3,
    incorrect: 3,
  });
});

test('two and three derivable comparisons are the boundary', async () => {
  const conclusions = [0, 1, 2, 3, 4, 5].map((count) =>
    conclusion(`k${count}`, { judge: { triviality: comparisons(count) } }),
  );
  const { pairs } = await draw(conclusions, { criteria: ['triviality'] });

  expect(Object.fromEntries(pairs.map((pair) => [pair.conclusion_id, pair.stratum]))).toEqual({
    k0: 'pass_non_boundary',
    k1: 'pass_non_boundary',
    k2: 'pass_boundary',
    k3: 'fail_boundary',
    k4: 'fail_non_boundary',
    k5: 'fail_non_boundary',
  });
});

test('a short stratum is taken whole, and its unused target goes to no other', async () => {
  const { cells } = await draw([...many(53), ...many(4, 'f', compound)], atomicity);

  expect(
    cells.map((cell) => [
      cell.stratum,
      cell.partition,
      cell.population,
      cell.target,
      cell.sampled,
      cell.shortfall,
    ]),
  ).toEqual([
    ['pass', 'non_holdout', 42, 8, 8, 0],
    ['pass', 'holdout', 11, 2, 2, 0],
    ['fail', 'non_holdout', 3, 8, 3, 5],
    ['fail', 'holdout', 1, 2, 1, 1],
  ]);
});

test('temporal cells count both tiers', async () => {
  const conclusions = [...many(7), ...many(3, 'u', { source_indices: [] })];
  const { cells } = await draw(conclusions, { n: 40, criteria: ['temporal'] });
  const total = (tier, count) => cells.reduce((sum, { tiers }) => sum + tiers[tier][count], 0);

  expect([total('primary', 'eligible'), total('primary', 'selected')]).toEqual([7, 7]);
  expect([total('coarse', 'eligible'), total('coarse', 'selected')]).toEqual([3, 3]);
});

const judged = (criterion, output) => ({ judge: { [criterion]: output } });
const withNull = comparisons(0);
withNull.comparisons[2].derivable = null;

test.each([
  ['decontextuality', 'no_judge_output', judged('decontextuality', null)],
  ['decontextuality', 'incomplete_judge_output', judged('decontextuality', { correct: false })],
  ['atomicity', 'no_judge_output', judged('atomicity', { propositions: null })],
  ['entailment', 'uncited', { source_indices: [] }],
  ['entailment', 'no_judge_claims', judged('entailment', { claims: [] })],
  ['entailment', 'incomplete_judge_output', judged('entailment', { claims: [{ text: 'A.' }] })],
  [
    'triviality',
    'not_five_comparisons',
    judged('triviality', comparisons(0, ['c1', 'c2', 'c3', 'c4'])),
  ],
  [
    'triviality',
    'repeated_comparison',
    judged('triviality', comparisons(0, ['c1', 'c1', 'c3', 'c4', 'c5'])),
  ],
  [
    'triviality',
    'source_among_comparisons',
    judged('triviality', comparisons(0, ['twin', 'c2', 'c3', 'c4', 'c5'])),
  ],
  ['triviality', 'incomplete_judge_output', judged('triviality', withNull)],
  ['temporal', 'no_timestamp', { conversation_id: 'undated' }],
  ['temporal', 'unparseable_timestamp', { conversation_id: 'vague' }],
])('%s: %s is ineligible, never a fail', async (criterion, reason, fields) => {
  const dated = conversation('c0').messages;
  const extra = [
    conversation('twin', { messages: dated }),
    conversation('undated', { messages: [{ speaker: 'Ana', text: 'Hello.' }] }),
    conversation('vague', { messages: [dated[0], { ...dated[1], timestamp: '01/02/2024' }] }),
  ];
  const sample = await draw([...extra, conclusion('k', fields)], { criteria: [criterion] });

  expect(sample.pairs).toEqual([]);
  expect(sample.ineligible).toEqual([{ criterion, reason, count: 1 }]);
});

test('no propositions at all is a judge fail', async () => {
  const { pairs } = await draw(
    [conclusion('k', judged('atomicity', { propositions: [] }))],
    atomicity,
  );

  expect(pairs).toMatchObject([{ stratum: 'fail' }]);
});

test("the order of the file's lines never matters, and the seed does", async () => {
  const sample = await draw(many(60));

  expect(await draw(many(60).reverse())).toEqual(sample);
  expect(idsIn(await draw(many(60), { seed: 2 }), 'non_holdout')).not.toEqual(
    idsIn(sample, 'non_holdout'),
  );
});

test('no seed moves a conclusion out of the holdout', async () => {
  const holdout = idsIn(await draw(many(50), { ...atomicity, n: 50 }), 'holdout');

  expect(holdout).toHaveLength(10);
  for (const seed of [2, 3, 4]) {
    const sample = await draw(many(50), { ...atomicity, seed, n: 30 });
    expect(holdout).toEqual(expect.arrayContaining(idsIn(sample, 'holdout')));
    expect(idsIn(sample, 'non_holdout').filter((id) => holdout.includes(id))).toEqual([]);
  }
});

test('a sampled conclusion keeps its partition when a new judge run shifts the strata', async () => {
  const first = await draw([...many(20), ...many(30, 'f', compound)], { ...atomicity, n: 20 });
  const second = await draw([...many(20), ...many(30, 'f')], {
    ...atomicity,
    n: 50,
    earlierPairs: first.pairs,
  });

  for (const partition of ['holdout', 'non_holdout']) {
    expect(idsIn(second, partition)).toEqual(expect.arrayContaining(idsIn(first, partition)));
  }
  expect(second.moved).toEqual([{ criterion: 'atomicity', count: 0 }]);
});

test('those that cannot keep it are counted', async () => {
  const first = await draw(many(25), { ...atomicity, n: 25 });
  const onlyHoldout = idsIn(first, 'holdout').map((id) => conclusion(id));
  const second = await draw(onlyHoldout, { ...atomicity, earlierPairs: first.pairs });

  expect(second.moved).toEqual([{ criterion: 'atomicity', count: 4 }]);
});

test('creation order mixes the strata', async () => {
  const { pairs } = await draw([...many(100), ...many(100, 'f', compound)], {
    ...atomicity,
    n: 100,
  });
  const passesInFirstHalf = pairs.slice(0, 100).filter(({ stratum }) => stratum === 'pass').length;

  // Four standard deviations of the hypergeometric count.
  expect(Math.abs(passesInFirstHalf - 50)).toBeLessThan(15);
});
