import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';

export const SHAPES = {
  short: { words: 'many short conversations', messages: 6, conclusionsEach: 5 },
  long: { words: 'few long conversations', messages: 120, conclusionsEach: 25 },
};

const WORDS = (
  'I we they moved bought started visited plan enjoy the a new old quiet garden piano course ' +
  'sister harbor café project last next week spring because although with near über 東京'
).split(' ');

/** One count for each of triviality's four strata. */
const DERIVABLE_COUNTS = [0, 3, 2, 5];
const COMPARISON_OFFSETS = [1, 2, 3, 4, 5];

function sentence(random, meanWords) {
  const length = Math.ceil(meanWords * (0.5 + random()));
  return `${Array.from({ length }, () => WORDS[Math.floor(random() * WORDS.length)]).join(' ')}.`;
}

function conversation(random, position, shape) {
  const startMs = Date.UTC(2026, 0, 1) + Math.floor(random() * 300) * 86_400_000;
  const messages = Array.from({ length: shape.messages }, (_, index) => ({
    speaker: index % 2 === 0 ? 'Ana' : 'Ben',
    text: sentence(random, 24),
    timestamp: new Date(startMs + index * 60_000).toISOString(),
  }));
  return { type: 'conversation', id: `c${position}`, messages };
}

/** The judge passes every second conclusion, so that all the strata fill evenly. */
function judgeOutput(random, position, comparisonIds) {
  const passes = position % 2 === 0;
  const statuses = ['supported', passes ? 'supported' : 'unsupported'];

  return {
    decontextuality: { correct: passes, failure_mode: passes ? null : 'wrong-claim' },
    temporal: { status: passes ? 'adequate' : 'incorrect', time_dependent: true, anchor: '2026' },
    atomicity: { propositions: statuses.slice(passes ? 1 : 0).map(() => sentence(random, 7)) },
    entailment: { claims: statuses.map((status) => ({ text: sentence(random, 7), status })) },
    triviality: {
      comparisons: comparisonIds.map((id, key) => ({
        conversation_id: id,
        derivable: key < DERIVABLE_COUNTS[position % DERIVABLE_COUNTS.length],
      })),
    },
  };
}

function* lines(random, conclusions, shape) {
  const conversations = Math.max(8, Math.ceil(conclusions / shape.conclusionsEach));
  for (let position = 0; position < conversations; position++) {
    yield `${JSON.stringify(conversation(random, position, shape))}\n`;
  }

  for (let position = 0; position < conclusions; position++) {
    const source = Math.floor(random() * conversations);
    const others = COMPARISON_OFFSETS.map((offset) => `c${(source + offset) % conversations}`);
    const conclusion = {
      type: 'conclusion',
      id: `k${position}`,
      conversation_id: `c${source}`,
      subject: 'Ana',
      text: `Ana said in March 2026: ${sentence(random, 12)}`,
      source_indices: [Math.floor(random() * shape.messages)],
      judge: judgeOutput(random, position, others),
    };
    yield `${JSON.stringify(conclusion)}\n`;
  }
}

/** Writes a dataset once, and gives its path. Another name gives other texts. */
export function datasetFile(bench, name, conclusions, shape = SHAPES.short) {
  const file = `${name}-${conclusions}-${shape.messages}.jsonl`;
  return bench.once(file, async () => {
    const path = join(bench.folder, file);
    await pipeline(lines(bench.random(file), conclusions, shape), createWriteStream(path));
    return path;
  });
}

/** Five criteria of four equal strata at most: a batch comes in steps of 20 pairs. */
export function wholePairs(pairs) {
  return 20 * Math.ceil(pairs / 20);
}

/** Imports new texts, and opens a batch that takes every conclusion under every criterion. */
export async function openBatch(service, name, { pairs, shape, ...request }) {
  const { bench } = service;
  const dataset = await service.import(await datasetFile(bench, name, pairs / 5, shape));
  const body = { dataset: dataset.id, seed: bench.seed, n: pairs / 10, responses: 2, ...request };
  const { id } = await service.post('/api/batches', body);

  await service.caughtUp();
  return `/api/batches/${id}`;
}
