import { readFileSync } from 'node:fs';
import { buildExport } from '#libs/export';
import { cellKey, criterionNamed, DEFAULT_RULES, newPairRecord } from '#libs/protocol';

// Turns short descriptions of pairs and their votes into the records that an export is made from.

const START_MS = Date.UTC(2026, 0, 1);
const ADJUDICATOR = 'z';
const ADJUDICATED = {
  not_required: 'not-time-dependent',
  adequate: 'match',
  missing: 'indeterminate',
  incorrect: 'wrong-time',
};

export function fixture(name) {
  const text = readFileSync(new URL(`fixtures/${name}.jsonl`, import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const texts = (count, name) => Array.from({ length: count }, (_, key) => `${name} ${key}`);

export function judgeOutput({ criterion, time_dependent, anchor }, values) {
  const [value] = values;
  const outputs = {
    decontextuality: () => ({
      correct: value === 'match',
      failure_mode: value === 'match' ? null : value,
    }),
    temporal: () => ({ status: value, time_dependent, anchor }),
    atomicity: () => ({ propositions: texts(value, 'Proposition') }),
    entailment: () => ({ claims: values.map((status, key) => ({ text: `Claim ${key}`, status })) }),
    triviality: () => ({
      comparisons: values.map((derivable, key) => ({ conversation_id: `other-${key}`, derivable })),
    }),
  };
  return { [criterion]: outputs[criterion]() };
}

/** A vote's answer and, if it needs one, its adjudicator's verdict. */
const ANSWERS = {
  'decontextuality.interpret': ({ values }) => [{ restatement: 'So.', unresolved: [] }, values[0]],
  'temporal.anchor': ({ values, time }) =>
    time
      ? [{ requires_time: true, time }, ADJUDICATED[values[0]]]
      : [
          values[0] === 'missing'
            ? { requires_time: true, cannot_tell: true }
            : { requires_time: false },
        ],
  'atomicity.count': ({ values }) => [{ count: values[0] }],
  'entailment.split': ({ values, claims }) => [{ claims: claims ?? texts(values[0], 'Part') }],
  'entailment.verdict': ({ values }) => [{ statuses: values }],
  'triviality.informativeness': ({ values }) => [{ informative: values[0] }],
  'triviality.execution': ({ values }) => [{ derivable: values }],
};

function attemptOf({ by, seconds = 10, status = 'answered' }, lease, answer) {
  const [served_at, answered_at] = [0, seconds].map((offset) =>
    new Date(START_MS + 1000 * offset).toISOString(),
  );
  return { lease, person: by, status, served_at, answered_at, answer };
}

function addVote(record, initial, judgment, vote, lease) {
  const [answer, verdict] = ANSWERS[judgment.page.kind](vote);
  const attempts = [attemptOf(vote, lease, answer)];
  if (initial.attempts.filter(({ status }) => status === 'answered').length < initial.slots) {
    initial.attempts.push(attempts[0]);
  } else {
    const keys = Object.keys(vote.values).map(Number);
    record.tasks.push({ page: initial.page, slots: 1, tiebreak: true, keys, attempts });
  }

  if (verdict) {
    record.tasks.push({
      page: judgment.adjudication.page.kind,
      slots: 1,
      adjudicates: lease,
      withdrawn: vote.status === 'retracted',
      attempts: [attemptOf({ by: ADJUDICATOR }, `${lease} adjudication`, { verdict })],
    });
  }
}

function recordOf(pair, responses) {
  const { id, criterion, stratum, partition, tier, judged } = pair;
  const comparisons = criterion === 'triviality' ? texts(5, 'identity') : undefined;
  const sampled = { conclusion_id: id, conversation: 'source', content: `content ${id}` };
  const record = newPairRecord(
    { ...sampled, criterion, stratum, partition, tier, judged, comparisons },
    responses,
  );

  criterionNamed(criterion).judgments.forEach((judgment, position) => {
    const votes = (judgment.diagnostic ? pair.page_one : pair.votes) ?? [];
    votes.forEach((vote, turn) =>
      addVote(record, record.tasks[position], judgment, vote, `${id} ${position} ${turn}`),
    );
  });
  return record;
}

function sampledCell({ coarse, ...cell }, pairs) {
  const own = pairs.filter((pair) => cellKey(pair) === cellKey(cell));
  const selected = own.filter(({ tier }) => tier === 'coarse').length;
  const eligible = coarse ?? Math.floor((cell.population * selected) / Math.max(1, own.length));
  const tiers = {
    primary: { eligible: cell.population - eligible, selected: own.length - selected },
    coarse: { eligible, selected },
  };
  const counts = { target: own.length, sampled: own.length, shortfall: 0 };
  return { ...cell, ...counts, tiers: cell.criterion === 'temporal' ? tiers : null };
}

export function exportOf({ cells, pairs, batch = 'one', dataset = 'first', ...options }) {
  const { responses = 1, partition = null, revision = 1, scope = [dataset], rules } = options;
  const byId = new Map(pairs.map((pair) => [pair.id, pair]));
  const header = {
    ...{ seed: 1, n: 5, pilot: null, left_out: [], ineligible: [], moved: [], scope },
    criteria: [...new Set(cells.map(({ criterion }) => criterion))],
    cells: cells.map((cell) => sampledCell(cell, pairs)),
  };

  return buildExport({
    facts: {
      created: { batch, dataset, name: options.name ?? null, responses },
      header,
      rules: { ...DEFAULT_RULES, ...rules },
      revision,
      head: `head ${revision}`,
    },
    pairs: pairs.map((pair) => recordOf(pair, responses)),
    partition,
    conclusionOf(id) {
      const pair = byId.get(id);
      return {
        text: pair.text ?? `Text of ${id}.`,
        source_indices: pair.tier === 'coarse' ? [] : [0],
        judge: judgeOutput(pair, pair.judged),
      };
    },
    nameOf: (person) => options.names?.[person] ?? `Labeler ${person}`,
  });
}

/** The batch that fixtures/work_out.py drew and worked out. */
export function smallBatch(options = {}) {
  return exportOf({ cells: fixture('cells'), pairs: fixture('pairs'), responses: 2, ...options });
}

/** A judge run of ids and output alone. */
export function runOf(pairs) {
  const bare = { type: 'conclusion', conversation_id: null, text: null, source_indices: [] };
  const conclusions = pairs.map((pair) => ({
    ...bare,
    id: pair.id,
    judge: judgeOutput(pair, pair.second_run ?? pair.judged),
  }));
  return { conversations: [], conclusions };
}

/**
 * An atomicity cell and its pairs. Each letter is a pair that the labeler passed (p), failed (f)
 * or has not answered (?).
 */
export function countCell(stratum, population, letters, options = {}) {
  const { partition = 'non_holdout', firstId = 0, seconds, prefix = '' } = options;
  const cell = { criterion: 'atomicity', stratum, partition };
  const pairs = [...letters].map((letter, position) => ({
    ...cell,
    id: `${prefix}${stratum}-${partition}-${firstId + position}`,
    judged: [stratum === 'pass' ? 1 : 2],
    votes: letter === '?' ? [] : [{ by: 'a', seconds, values: { 0: letter === 'p' ? 1 : 2 } }],
  }));
  return { cell: { ...cell, population }, pairs };
}

export function countBatch(parts, options = {}) {
  const pairs = parts.flatMap((part) => part.pairs);
  return exportOf({ cells: parts.map(({ cell }) => cell), pairs, ...options });
}

/** For toMatchObject: the same shape, with numbers that may differ by rounding. */
export function nearly(expected, digits = 9) {
  if (typeof expected === 'number') {
    return expect.closeTo(expected, digits);
  }
  if (Array.isArray(expected)) {
    return expected.map((item) => nearly(item, digits));
  }
  return typeof expected === 'object' && expected !== null
    ? Object.fromEntries(Object.entries(expected).map(([key, item]) => [key, nearly(item, digits)]))
    : expected;
}
