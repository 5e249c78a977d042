import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readDatasetFile } from '#libs/dataset';
import { judgeDataset, loadPrompts, Runner } from '#libs/judge';
import { jsonLines, parseLines, scratchFolder } from '../support/files.js';
import { startEndpoint } from './scripted-endpoint.js';

export const MESSAGES = [
  { speaker: 'Ana', text: 'I adopted a ferret.', timestamp: '1:56 pm on 8 March, 2026' },
  { speaker: 'Ana', text: 'Last week I went to Porto.', timestamp: '2026-03-09' },
];

export const CONVERSATIONS = [
  { type: 'conversation', id: 'source', messages: MESSAGES },
  ...[1, 2, 3, 4, 5, 6, 7, 8].map((number) => ({
    type: 'conversation',
    id: `other-${number}`,
    messages: [{ speaker: 'Bo', text: `Topic ${number}` }],
  })),
];

export function conclusion(fields = {}) {
  const text = 'Ana moved to Porto.';
  return { type: 'conclusion', id: 'k', conversation_id: 'source', text, ...fields };
}

/** Gives each test of a file its own scripted endpoint and folder. */
export function setUpRig() {
  const rig = {
    path: (name) => join(rig.folder, name),

    async judge(conclusions, options = {}, settings = {}) {
      const { conversations = CONVERSATIONS } = options;
      await writeFile(rig.path('in.jsonl'), jsonLines([...conversations, ...conclusions]));
      const runner = new Runner({
        url: rig.endpoint.url,
        model: 'scripted-1',
        parameters: {},
        cacheFolder: rig.path('cache'),
        concurrency: 1,
        attempts: 3,
        backoffMs: 1,
        timeoutMs: 60_000,
        dryRun: false,
        ...settings,
      });
      const dataset = await readDatasetFile(rig.path('in.jsonl'));
      const prompts = await loadPrompts();
      const judged = await judgeDataset(dataset, runner, { prompts, seed: 1, ...options });
      const records = parseLines([...judged.lines()].join(''));
      return {
        ...judged,
        conclusions: records.filter(({ type }) => type === 'conclusion'),
        output: Object.fromEntries(records.map(({ id, judge }) => [id, judge])),
      };
    },
  };

  beforeEach(async () => {
    rig.folder = scratchFolder();
    rig.endpoint = await startEndpoint();
    rig.script = rig.endpoint.script;
  });
  afterEach(async () => {
    rig.endpoint.close();
    await rm(rig.folder, { recursive: true });
  });
  return rig;
}
