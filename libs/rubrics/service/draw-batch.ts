import { setImmediate as nextTurn } from 'node:timers/promises';
import { chunk } from 'es-toolkit/array/chunk';
import type { PopulationEntry, SampledPair, SamplingPlan } from '#events';
import type { DatasetRecord } from '#libs/dataset';
import { InputError, quote } from '#libs/files';
import {
  conversationIdentity,
  DEFAULT_RULES,
  digestOf,
  type Draw,
  drawSample,
  EarlierPartitions,
  foldText,
  type Message,
  required,
  RUBRIC_CRITERION,
} from '#libs/protocol';
import type { RubricItem } from '../items.js';
import type { Rubric } from '../rubric.js';
import { askedBy, rubricPlan } from './question.js';

const MAX_STRATA = 1_000;
const ITEMS_PER_TURN = 2_000;

export interface BatchPlan {
  size: number;
  seed: number;
  overlap: number;
}

export interface DrawnBatch {
  plan: SamplingPlan;
  draw: Draw;
  population: PopulationEntry[];
  /** The text of the sampled runs alone. */
  records: DatasetRecord[];
}

function outputsOf({ output, outputs }: RubricItem): string[] {
  return outputs ?? [output ?? ''];
}

function messagesOf(item: RubricItem): Message[] {
  const message = (speaker: string) => (text: string) => ({ speaker, text, timestamp: null });
  const inputs = item.input === null ? [] : [item.input];
  return [...inputs.map(message('input')), ...outputsOf(item).map(message('output'))];
}

/** What an export and the console show of a run. */
function textOf(item: RubricItem): string {
  return outputsOf(item).join('\n\n---\n\n');
}

function entryOf(item: RubricItem): PopulationEntry {
  const conversation = conversationIdentity(messagesOf(item));
  return {
    conclusion_id: item.run_id,
    conversation,
    content: digestOf([conversation, foldText(textOf(item))]),
    criteria: { [RUBRIC_CRITERION]: { judged: [], stratum: item.stratum ?? undefined } },
  };
}

/** Each stratum becomes a cell, which the read models keep under its name. */
function checkStrata(items: RubricItem[]): void {
  const strata = [...new Set(items.map(({ stratum }) => stratum ?? ''))];
  if (strata.length > MAX_STRATA) {
    throw new InputError(`The runs have ${strata.length} strata; a batch takes ${MAX_STRATA}.`);
  }

  const broken = strata.find((name) => /[\0\p{Surrogate}]/u.test(name));
  if (broken !== undefined) {
    throw new InputError(`The stratum ${quote(broken)} holds a character that is not text.`);
  }
}

function recordsOf(rubric: Rubric, items: RubricItem[], pairs: SampledPair[]): DatasetRecord[] {
  const byId = new Map(items.map((item) => [item.run_id, item]));
  const itemOf = (id: string) => required(byId.get(id), 'a sampled run');
  const asked = askedBy(rubric);

  return [
    ...pairs.map(({ conclusion_id: id, conversation: identity }): DatasetRecord => {
      const messages = messagesOf(itemOf(id));
      return { type: 'conversation', id, identity, dating: 'no_timestamp', messages };
    }),
    ...pairs.map(({ conclusion_id: id, swapped = false }): DatasetRecord => ({
      type: 'conclusion',
      id,
      conversation_id: id,
      subject: null,
      text: textOf(itemOf(id)),
      source_indices: [],
      judge: {},
      asked: { ...asked, swapped },
    })),
  ];
}

/** The sample that a sheet would hold, as what the labeling engine stores. */
export async function drawBatch(
  rubric: Rubric,
  items: RubricItem[],
  { size, seed, overlap }: BatchPlan,
): Promise<DrawnBatch> {
  checkStrata(items);
  const isSideBySide = items.some(({ outputs }) => outputs !== null);
  const plan = {
    seed,
    n: size,
    criteria: [RUBRIC_CRITERION],
    rubric: rubricPlan(rubric, overlap, isSideBySide),
  };

  const population: PopulationEntry[] = [];
  for (const some of chunk(items, ITEMS_PER_TURN)) {
    some.forEach((item) => population.push(entryOf(item)));
    await nextTurn();
  }

  // Neither the rules nor earlier batches bear on a draw that has no verdicts and no holdout.
  const earlier = new EarlierPartitions();
  const draw = drawSample({ population, plan, rules: DEFAULT_RULES, earlier });
  return { plan, draw, population, records: recordsOf(rubric, items, draw.pairs) };
}
