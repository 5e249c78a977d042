import { sortBy } from 'es-toolkit/array/sortBy';
import type { ConversationRecord, Dataset, DatasetRecord, JudgeRun } from '#libs/dataset';
import { InputError } from '#libs/files';
import { type Conclusion, pushTo } from '#libs/protocol';
import { ComparisonChooser } from './comparisons.js';
import { CONCLUSION_JUDGES, SET_JUDGES } from './criteria/index.js';
import type { AskPrompt, Judge, Output } from './criteria/judge.js';
import type { AnswerKey, SampledPair } from './inputs.js';
import { judgedLine } from './judged-lines.js';
import { MissingAnswer, orMissing } from './model/call.js';
import type { Job, Runner, Usage } from './model/runner.js';
import { type Prompts, promptsDigest } from './prompts.js';
import { type Scope, scopeOf } from './scope.js';

export interface JudgingOptions {
  prompts: Prompts;
  seed: number;
  criteria?: string[];
  sample?: SampledPair[];
  /** The run whose comparison conversations to keep, if it is not the dataset itself. */
  earlier?: JudgeRun;
  answerKeys?: AnswerKey[];
}

export interface JudgedDataset {
  usage: Usage;
  /** For each criterion, how many conclusions or sets were put to the judge, and how many could not be. */
  criteria: { criterion: string; asked: number; not_applicable: number }[];
  lines(): Iterable<string>;
  answerKeys: AnswerKey[];
}

/** The jobs of one run, and the place where their output gathers. */
class Plan {
  readonly jobs: Job[] = [];
  readonly outputs = new Map<DatasetRecord, Map<string, Output>>();
  readonly counts: JudgedDataset['criteria'];

  constructor(
    readonly scope: Scope,
    private readonly prompts: Prompts,
    private readonly model: string,
  ) {
    this.counts = scope.criteria.map((criterion) => ({ criterion, asked: 0, not_applicable: 0 }));
  }

  add<Case>(record: DatasetRecord, criterion: string, judge: Judge<Case>, subject: Case): void {
    const applies = judge.appliesTo?.(subject) ?? true;
    for (const count of this.counts.filter((each) => each.criterion === criterion)) {
      count[applies ? 'asked' : 'not_applicable'] += 1;
    }
    if (!applies) {
      return;
    }

    const { prompts, model } = this;
    this.jobs.push(async (ask) => {
      const askPrompt: AskPrompt = (name, call) =>
        ask({ ...call, name, instructions: `${prompts.preamble}\n\n${prompts[name]}` });
      const result = await orMissing(judge.judge(subject, askPrompt));
      const output = result instanceof MissingAnswer ? { missing: result.reason } : result;
      const prompts_digest = promptsDigest(prompts, judge.prompts);
      this.put(record, criterion, { ...output, model, prompts_digest });
    });
  }

  put(record: DatasetRecord, criterion: string, output: Output): void {
    const outputs = this.outputs.get(record) ?? new Map<string, Output>();
    this.outputs.set(record, outputs.set(criterion, output));
  }
}

function comparisonIds({ judge }: Pick<Conclusion, 'judge'>): string[] {
  return judge.triviality?.comparisons?.map(({ conversation_id }) => conversation_id) ?? [];
}

/** By conclusion. A sample's come first, since its labels hold for no others. */
function earlierComparisons({ earlier, sample = [] }: JudgingOptions): Map<string, string[]> {
  const comparisons = new Map(earlier?.conclusions.map((each) => [each.id, comparisonIds(each)]));
  for (const { criterion, conclusion_id, judge_output } of sample) {
    if (criterion === 'triviality' && judge_output) {
      const judge = { triviality: judge_output } as Conclusion['judge'];
      comparisons.set(conclusion_id, comparisonIds({ judge }));
    }
  }
  return comparisons;
}

function factsByConversation(dataset: Dataset, answerKeys: AnswerKey[]): Map<string, string[]> {
  const keys = new Map(answerKeys.map((key) => [key.conversation_id, key.facts]));
  const conversationIds = new Set(dataset.conversations.map(({ id }) => id));
  const stray = [...keys.keys()].find((id) => !conversationIds.has(id));
  if (stray !== undefined) {
    throw new InputError(`An answer key is for conversation "${stray}", which the dataset lacks.`);
  }
  return keys;
}

function planDataset(plan: Plan, dataset: Dataset, options: JudgingOptions): void {
  const { scope } = plan;
  const chooser = new ComparisonChooser(dataset.conversations, options.seed);
  const earlier = earlierComparisons(options);
  const keys = factsByConversation(dataset, options.answerKeys ?? []);
  const sets = new Map<string, Dataset['conclusions']>();
  for (const conclusion of sortBy(dataset.conclusions, ['id'])) {
    pushTo(sets, conclusion.conversation_id, conclusion);
  }

  for (const source of dataset.conversations) {
    const conclusions = sets.get(source.id) ?? [];
    for (const conclusion of conclusions) {
      const earlierIds = earlier.get(conclusion.id) ?? comparisonIds(conclusion);
      const comparisons = chooser.choose(conclusion, source, earlierIds);
      // A conclusion that this run leaves out still hands its comparisons on to the next.
      const unjudged = earlierIds.map((id) => ({ conversation_id: id, derivable: null }));
      if (unjudged.length > 0) {
        plan.put(conclusion, 'triviality', { comparisons: unjudged });
      }
      for (const [name, judge] of CONCLUSION_JUDGES) {
        if (scope.criteria.includes(name) && scope.includes(name, conclusion.id)) {
          plan.add(conclusion, name, judge, { conclusion, source, comparisons });
        }
      }
    }

    for (const [name, judge] of SET_JUDGES) {
      if (scope.criteria.includes(name) && conclusions.some(({ id }) => scope.includes(name, id))) {
        plan.add(source, name, judge, { conclusions, source, facts: keys.get(source.id) });
      }
    }
  }
}

function answerKeysOf(conversations: ConversationRecord[], plan: Plan): AnswerKey[] {
  return conversations.flatMap((conversation) => {
    const facts = plan.outputs.get(conversation)?.get('coverage')?.facts as string[] | undefined;
    return facts ? [{ conversation_id: conversation.id, facts }] : [];
  });
}

export async function judgeDataset(
  dataset: Dataset,
  runner: Runner,
  options: JudgingOptions,
): Promise<JudgedDataset> {
  const scope = scopeOf(dataset, options.criteria, options.sample);
  const plan = new Plan(scope, options.prompts, runner.settings.model);
  planDataset(plan, dataset, options);
  if (plan.jobs.length === 0) {
    throw new InputError(
      `Nothing is there to judge for ${scope.criteria.join(', ')}. Entailment needs citations, temporal needs timestamps, triviality needs six different conversations, and a sample must hold the criterion.`,
    );
  }

  return {
    usage: await runner.run(plan.jobs),
    criteria: plan.counts,
    answerKeys: answerKeysOf(dataset.conversations, plan),
    *lines() {
      for (const record of [...dataset.conversations, ...dataset.conclusions]) {
        yield judgedLine(record, scope.criteria, plan.outputs.get(record));
      }
    },
  };
}
