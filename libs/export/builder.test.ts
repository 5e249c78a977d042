import { DEFAULT_RULES, evolvePair, newPairRecord, setShortfall } from '#libs/protocol';
import { buildExport } from './builder.js';
import { exportSchema } from './schema.js';

const AT = '2026-03-09T10:00:00.000Z';
const [ANA, BEN, CAL, DEE, EVE] = ['ana', 'ben', 'cal', 'dee', 'eve'];

let pairCount = 0;

function pairOf(criterion, judged, { responses = 2, partition = 'non_holdout' } = {}) {
  const conclusion_id = `k${++pairCount}`;
  const sampled = { conclusion_id, conversation: 'c', content: conclusion_id, judged };
  const record = newPairRecord({ ...sampled, criterion, stratum: 'pass', partition }, responses);
  const happen = (type, data) => evolvePair(record, { type, data }, AT);

  const script = {
    record,
    act(type, task, person, details = {}) {
      const lease = { task, person, lease: `${person}-${task}` };
      happen('TaskServed', lease);
      happen(type, { ...lease, ...details });
      return script;
    },
    answer: (task, person, answer) => script.act('AnswerSubmitted', task, person, { answer }),
    /** Creates the next task, and has it answered. */
    generate(page, details, person, answer) {
      happen('TaskCreated', { page, tiebreak: false, keys: null, adjudicates: null, ...details });
      return person ? script.answer(record.tasks.length - 1, person, answer) : script;
    },
  };
  return script;
}

function counted(counts, options?) {
  const pair = pairOf('atomicity', [1], options);
  counts.forEach((count, turn) => pair.answer(0, [ANA, BEN, CAL][turn], { count }));
  return pair;
}

function exportOf(scripts, { partition = null, rules = DEFAULT_RULES } = {}) {
  const pairs = scripts.map(({ record }) => record);
  const [{ criterion, tasks }] = pairs;
  const cells = Object.entries({ non_holdout: 40, holdout: 10 }).map(([name, population]) => {
    const sampled = pairs.filter((pair) => pair.partition === name).length;
    const sizes = { population, target: sampled, sampled, shortfall: 0, tiers: null };
    return { criterion, stratum: 'pass', partition: name, ...sizes };
  });
  const plan = { seed: 1, n: 5, criteria: [criterion], pilot: null, left_out: [] };
  const header = { ...plan, cells, ineligible: [], moved: [], scope: [] };
  const created = { batch: 'b', dataset: 'd', name: null, responses: tasks[0].slots };

  const exported = buildExport({
    facts: { created, header, rules, revision: 9, head: 'h' },
    pairs,
    partition,
    conclusionOf: (id) => ({ text: `Text of ${id}`, judge: { [criterion]: { seen: id } } }),
    nameOf: (person) => person.toUpperCase(),
  });
  expect(exportSchema.parse(exported)).toEqual(exported);
  return exported;
}

function fourCounted() {
  return [
    counted([1, 1]),
    counted([2, 2]),
    counted([1, 2]).generate('atomicity.count', { tiebreak: true }, CAL, { count: 1 }),
    counted([1, 3]).generate('atomicity.count', { tiebreak: true }),
  ];
}

test('a partial export keeps the population and weighs by the resolved count', () => {
  const { complete, cells, labels, omitted } = exportOf(fourCounted());

  expect(complete).toBe(false);
  expect(cells).toMatchObject([
    { population: 40, sampled: 4, resolved: 3, weight: 40 / 3 },
    { population: 10, sampled: 0, resolved: 0, weight: null },
  ]);
  expect(labels.map(({ human, judge, weight }) => [human, judge, weight])).toEqual([
    ['pass', 'pass', 40 / 3],
    ['fail', 'pass', 40 / 3],
    ['pass', 'pass', 40 / 3],
  ]);
  expect(labels[2].fields.count).toEqual({
    value: 1,
    votes: [
      { value: 1, count: 2 },
      { value: 2, count: 1 },
    ],
  });
  expect(labels[2].responses.map(({ tiebreak }) => tiebreak)).toEqual([false, false, true]);
  expect(omitted).toMatchObject([{ reason: 'tied', judge: 'pass' }]);
});

test('each omitted pair says what it waits for', () => {
  const interpretation = { restatement: 'A reading.', unresolved: [] };
  const short = pairOf('decontextuality', ['match']);
  setShortfall(short.record, 0, true);

  const { omitted } = exportOf([
    pairOf('decontextuality', ['match']).answer(0, ANA, interpretation),
    pairOf('decontextuality', ['match'])
      .answer(0, ANA, interpretation)
      .answer(0, BEN, interpretation),
    short,
  ]);

  expect(omitted.map(({ reason }) => reason)).toEqual([
    'awaiting_answers',
    'awaiting_adjudication',
    'routing_shortfall',
  ]);
});

test("Fleiss' kappa leaves out tiebreaks, takes in ties, and is pending while a pair is", () => {
  // Observed agreement is 1/2, and chance agreement (16 + 9 + 1) / 64.
  const [agreement] = exportOf(fourCounted()).agreement;

  expect(agreement).toMatchObject({ statistic: 'fleiss', units: 4, raw_agreement: 0.5 });
  expect(agreement.value).toBeCloseTo(3 / 19, 12);
  expect(agreement.status).toBe('pending');
});

test("units of different sizes give Krippendorff's alpha, and single ratings are dropped", () => {
  const units = [[1, 1, 1], [1, 2], [2, 2, 2], [3]];
  const [agreement] = exportOf(units.map((unit) => counted(unit, { responses: 3 }))).agreement;

  expect(agreement).toMatchObject({ statistic: 'krippendorff', units: 3 });
  expect(agreement.value).toBeCloseTo(1 - (7 * 2) / (2 * 4 * 4), 12);
});

test('agreement passes at the threshold and fails below it', () => {
  // 34 of 40 agree and both counts are as common as each other: kappa is 0.7.
  const splits = [...Array(6)].map(() =>
    counted([1, 2]).generate('atomicity.count', { tiebreak: true }, CAL, { count: 1 }),
  );
  const agreed = [...Array(34)].map((_, turn) => counted(turn % 2 ? [1, 1] : [2, 2]));
  const statusOf = (pairs) => exportOf(pairs).agreement[0].status;

  expect(statusOf([...splits, ...agreed])).toBe('pass');
  expect(statusOf([...splits, ...agreed.slice(2)])).toBe('fix the guide and relabel');
});

test('agreement stays pending, with the reason, for one response or one category', () => {
  expect(exportOf([counted([1], { responses: 1 })]).agreement).toMatchObject([
    { status: 'pending', value: null, reason: 'each task has only one response' },
  ]);
  expect(exportOf([counted([1, 1]), counted([1, 1])]).agreement).toMatchObject([
    { status: 'pending', value: null, reason: 'only one category was used' },
  ]);
});

test('a partition has its own weight, while agreement spans both', () => {
  const pairs = [counted([1, 1]), counted([2, 2], { partition: 'holdout' })];
  const { cells, labels, agreement } = exportOf(pairs, { partition: 'holdout' });

  expect(cells).toMatchObject([{ partition: 'holdout', weight: 10 }]);
  expect(labels).toMatchObject([{ partition: 'holdout', weight: 10, human: 'fail' }]);
  expect(agreement).toMatchObject([{ units: 2, value: 1, status: 'pass' }]);
});

test('temporal statuses come by either route, with overrides, co-authors and the anchor', () => {
  const adjudicate = (pair, author, by, verdict) =>
    pair.generate('temporal.adjudicate', { adjudicates: `${author}-0` }, by, { verdict });

  const overridden = pairOf('temporal', ['missing'])
    .answer(0, ANA, { requires_time: false })
    .answer(0, BEN, { requires_time: true, time: 'May' });
  adjudicate(overridden, BEN, ANA, 'not-time-dependent');

  const dated = pairOf('temporal', ['adequate'])
    .answer(0, ANA, { requires_time: true, time: 'March  2026' })
    .answer(0, BEN, { requires_time: true, time: 'march 2026' });
  adjudicate(adjudicate(dated, ANA, CAL, 'match'), BEN, CAL, 'match');

  const { labels, agreement } = exportOf([overridden, dated]);
  expect(labels).toMatchObject([
    { human: 'pass', judge: 'fail', fields: { status: { value: 'not_required' } } },
    { human: 'pass', fields: { status: { value: 'adequate' }, anchor: { value: 'march 2026' } } },
  ]);
  expect(labels[0].responses).toMatchObject([
    { temporal_override: false, adjudicated_by_coauthor: false, verdict: null },
    { temporal_override: true, adjudicated_by_coauthor: true, verdict: 'not-time-dependent' },
    { kind: 'temporal.adjudicate', adjudicates: 'ben-0', values: null },
  ]);
  expect(labels[1].responses.some((each) => each.adjudicated_by_coauthor)).toBe(false);
  expect(agreement).toMatchObject([{ value: 1, single_adjudicator_share: 0.5 }]);
});

test('triviality resolves each comparison by itself, and a tied diagnostic is null', () => {
  const derivable = (...values) => ({ derivable: { ...values } });
  const pair = pairOf('triviality', [true, true, true, false, false])
    .answer(0, ANA, { informative: true })
    .answer(0, BEN, { informative: false })
    .answer(1, CAL, derivable(true, true, true, false, false))
    .answer(1, DEE, derivable(true, true, false, false, false))
    .generate('triviality.execution', { tiebreak: true, keys: [2] }, EVE, {
      derivable: { 2: false },
    });

  const { labels, agreement } = exportOf([pair]);
  expect(labels).toMatchObject([{ human: 'pass', judge: 'fail' }]);
  expect(labels[0].fields.informative.value).toBeNull();
  expect(labels[0].fields['comparison.2'].value).toBe(false);
  expect(agreement.map(({ judgment, units }) => [judgment, units])).toEqual([
    ['informativeness', 1],
    ['triviality', 5],
  ]);

  const rules = { ...DEFAULT_RULES, triviality_max_derivable: 1 };
  expect(exportOf([pair], { rules }).labels).toMatchObject([{ human: 'fail' }]);
});

test('entailment passes only if every claim is supported', () => {
  const entailed = (second) =>
    pairOf('entailment', ['supported', 'supported'], { responses: 1 })
      .answer(0, ANA, { claims: ['One.', 'Two.', 'Three.'] })
      .answer(1, BEN, { statuses: { 0: 'supported', 1: second } });

  expect(exportOf([entailed('supported'), entailed('over-inferred')]).labels).toMatchObject([
    { human: 'pass', fields: { claim_count: { value: 3 } } },
    { human: 'fail', fields: { 'claim.1': { value: 'over-inferred' } } },
  ]);
});

test('a retracted answer is exported without a vote, and laters and recusals are counted', () => {
  const pair = counted([2])
    .act('AnswerRetracted', 0, ANA, { reason: 'Misread.' })
    .act('TaskDeferred', 0, BEN)
    .act('LabelerRecused', 0, CAL, { reason: 'Knows them.' })
    .answer(0, BEN, { count: 1 })
    .answer(0, DEE, { count: 1 });

  const { labels, labelers } = exportOf([pair]);
  expect(labels[0].fields.count.votes).toEqual([{ value: 1, count: 2 }]);
  expect(labels[0].responses.map(({ standing }) => standing)).toEqual([
    'retracted',
    'counted',
    'counted',
  ]);
  expect(labelers).toEqual([
    { id: ANA, name: 'ANA', answers: 0, laters: 0, recusals: 0 },
    { id: BEN, name: 'BEN', answers: 1, laters: 1, recusals: 0 },
    { id: CAL, name: 'CAL', answers: 0, laters: 0, recusals: 1 },
    { id: DEE, name: 'DEE', answers: 1, laters: 0, recusals: 0 },
  ]);
});
