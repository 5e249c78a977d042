import { pick } from 'es-toolkit/object/pick';
import { range } from 'es-toolkit/math/range';
import { z } from 'zod';
import { InputError } from '#libs/files';
import {
  labelParser,
  type Level,
  levelValue,
  type Rubric,
  rubricDigest,
  type RubricItem,
} from '#libs/rubrics';
import { MissingAnswer, type MissingReason, orMissing } from './model/call.js';
import type { Job, Runner, RunnerSettings, Usage } from './model/runner.js';
import type { Prompts } from './prompts.js';

const MODEL_PARAMETERS = [
  'temperature',
  'top_p',
  'seed',
  'max_tokens',
  'max_completion_tokens',
  'reasoning_effort',
];

interface Vote {
  label: Level | null;
  rationale: string | null;
  missing?: MissingReason;
}

export interface RubricJudging {
  rubric: Rubric;
  items: RubricItem[];
  prompts: Pick<Prompts, 'preamble'>;
  runner: Runner;
}

export interface JudgedItems {
  usage: Usage;
  records: object[];
}

/** A calibration holds for the judge that the rubric describes, so the rubric has the last word. */
export function withRubricJudge(settings: RunnerSettings, { judge }: Rubric): RunnerSettings {
  const parameters = { ...settings.parameters, ...pick(judge, MODEL_PARAMETERS) };
  return { ...settings, model: judge.model, parameters };
}

function instructionsOf({ rubric, prompts }: RubricJudging): string {
  const { question, criteria, examples, judge } = rubric;
  const guide = JSON.stringify({ question, criteria, examples });
  return `${prompts.preamble}\n\n${judge.prompt}\n\nThe rubric:\n${guide}`;
}

function answerSchema(rubric: Rubric) {
  const parseLabel = labelParser(rubric);
  const names = rubric.scale === 'binary' ? ['no', 'yes'] : rubric.levels.map(String);
  const nameOf = (label: unknown) => names.find((name) => parseLabel(name) === parseLabel(label));
  return z.object({ rationale: z.string(), label: z.preprocess(nameOf, z.enum(names)) });
}

/** The judge sees what a rater sees: no run id, stratum or variant. */
function materialOf({ input, output, outputs }: RubricItem): Record<string, unknown> {
  return outputs ? { input, first: outputs[0], second: outputs[1] } : { input, output };
}

async function collectVotes(judging: RubricJudging, times: number) {
  const parseLabel = labelParser(judging.rubric);
  const call = {
    name: 'rubric',
    instructions: instructionsOf(judging),
    answer: answerSchema(judging.rubric),
    standIn: { rationale: '', label: '' },
  };

  const ballots = judging.items.map((item) => ({ item, votes: [] as Vote[] }));
  const jobs = ballots.flatMap(({ item, votes }) =>
    range(times).map((repeat): Job => async (ask) => {
      const answer = await orMissing(ask({ ...call, material: materialOf(item), repeat }));
      votes[repeat] =
        answer instanceof MissingAnswer
          ? { label: null, rationale: null, missing: answer.reason }
          : { label: parseLabel(answer.label), rationale: answer.rationale };
    }),
  );
  return { usage: await judging.runner.run(jobs), ballots };
}

/** One label for each item, as `falinks rubric` reads them. */
export async function labelItems(judging: RubricJudging): Promise<JudgedItems> {
  const { usage, ballots } = await collectVotes(judging, 1);
  const origin = { digest: rubricDigest(judging.rubric), model: judging.rubric.judge.model };
  const records = ballots.map(({ item: { run_id, tainted }, votes: [vote] }) => ({
    run_id,
    ...vote,
    ...origin,
    tainted,
  }));
  return { usage, records };
}

/** Several scores for each item, as `falinks check` reads them: the scale stretched from 0 to 1. */
export async function scoreItems(judging: RubricJudging, times: number): Promise<JudgedItems> {
  const { rubric } = judging;
  if (rubric.scale === 'nominal') {
    throw new InputError('A nominal scale has no order, so its labels give no scores.');
  }
  const valueOf = levelValue(rubric);
  const values = rubric.levels.map(valueOf);
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const scoreOf = ({ label }: Vote) =>
    label === null ? null : (valueOf(label) - lowest) / (highest - lowest);

  const { usage, ballots } = await collectVotes(judging, times);
  const origin = { digest: rubricDigest(rubric), model: rubric.judge.model };
  const records = ballots.map(({ item, votes }) => ({
    case_id: item.run_id,
    scores: votes.map(scoreOf),
    ...origin,
  }));
  return { usage, records };
}
