import { EXAMPLE_DATASET_PATH, readDatasetFile } from '#libs/dataset';
import { evidenceSpan, PAGES } from '#libs/protocol';
import { judgeLookup, simulatedAnswerer } from './index.js';

const FIELDS = 4000;
const tasks = Array.from({ length: FIELDS }, (_, index) => ({
  kind: 'atomicity.count',
  conclusion: `Conclusion ${index}.`,
}));

function counts(simulation, labeler) {
  return tasks.map(simulatedAnswerer(simulation, labeler)).map(({ count }) => count);
}

function shareDiffering(first, second) {
  return first.filter((value, index) => value !== second[index]).length / FIELDS;
}

test('a labeler departs from the common truth on the stated share of fields', () => {
  const truth = counts({ seed: 1, disagreement: 0 }, 1);

  expect(counts({ seed: 1, disagreement: 0 }, 2)).toEqual(truth);
  expect(shareDiffering(truth, counts({ seed: 1, disagreement: 1 }, 1))).toBe(1);
  // Three standard errors of a share of 0.2 among 4,000 are 0.019.
  const share = shareDiffering(truth, counts({ seed: 1, disagreement: 0.2 }, 2));
  expect(Math.abs(share - 0.2)).toBeLessThan(0.019);
});

test('labelers err independently, and the seed fixes how', () => {
  const simulation = { seed: 1, disagreement: 0.2 };
  const first = counts(simulation, 1);

  expect(counts(simulation, 1)).toEqual(first);
  expect(counts({ ...simulation, seed: 2 }, 1)).not.toEqual(first);
  // Among three values, two labelers agree with a chance of 0.8² + 2 × 0.1² = 0.66.
  expect(Math.abs(shareDiffering(first, counts(simulation, 2)) - 0.34)).toBeLessThan(0.023);
});

test('the truth departs from the judge on the stated share of fields', () => {
  const truth = counts({ seed: 1, disagreement: 0, judge: () => 7, judgeError: 0.2 }, 1);

  expect(Math.abs(shareDiffering(truth, Array(FIELDS).fill(7)) - 0.2)).toBeLessThan(0.019);
});

describe('on the example dataset', () => {
  let dataset;
  let conclusions;

  beforeAll(async () => {
    dataset = await readDatasetFile(EXAMPLE_DATASET_PATH);
    conclusions = dataset.conclusions.filter(
      ({ text }) => dataset.conclusions.filter((other) => other.text === text).length === 1,
    );
  });

  function taskOf(kind, conclusion) {
    const conversation = (id) => dataset.conversations.find((each) => each.id === id);
    const { entailment, triviality } = conclusion.judge;
    return {
      kind,
      conclusion: conclusion.text,
      timestamps: [],
      levels: ['no', 'yes'],
      evidence: evidenceSpan(conclusion, conversation(conclusion.conversation_id)),
      claims: (entailment?.claims ?? []).map(({ text }, key) => ({ key: String(key), text })),
      comparisons: triviality.comparisons.map(({ conversation_id }, key) => ({
        key: String(key),
        conversation: conversation(conversation_id).messages,
      })),
    };
  }

  test('every page gets an answer that its schema accepts', () => {
    const answer = simulatedAnswerer({ seed: 3, disagreement: 0.5 }, 1);

    for (const page of PAGES) {
      for (const conclusion of conclusions) {
        expect(page.answer.safeParse(answer(taskOf(page.kind, conclusion))).error).toBeUndefined();
      }
    }
  });

  test('without errors, the answers are those of the judge', () => {
    const simulation = { seed: 3, disagreement: 0, judge: judgeLookup(dataset), judgeError: 0 };
    const answer = simulatedAnswerer(simulation, 1);
    expect(conclusions.length).toBeGreaterThan(50);

    for (const conclusion of conclusions) {
      const { decontextuality, temporal, atomicity, entailment, triviality } = conclusion.judge;
      const on = (kind) => answer(taskOf(kind, conclusion));

      expect(on('decontextuality.adjudicate').verdict).toBe(
        decontextuality.failure_mode ?? 'match',
      );
      expect(on('temporal.anchor').requires_time).toBe(temporal.status !== 'not_required');
      expect(on('temporal.adjudicate').verdict === 'match').toBe(temporal.status === 'adequate');
      expect(on('atomicity.count').count).toBe(atomicity.propositions.length);
      expect(Object.values(on('entailment.verdict').statuses)).toEqual(
        (entailment?.claims ?? []).map(({ status }) => status),
      );
      expect(Object.values(on('triviality.execution').derivable)).toEqual(
        triviality.comparisons.map(({ derivable }) => derivable),
      );
    }
  });
});
