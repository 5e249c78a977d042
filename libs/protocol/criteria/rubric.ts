import { z } from 'zod';
import type { PopulationEntry, RubricPlan, SampledCell, SampledPair } from '#events';
import { required } from '../refusal.js';
import { type Sampled, sampleItems } from '../sampling/proportional.js';
import type { Judgment, UnjudgedCriterion } from './criterion.js';
import { readsSource } from './parts.js';

// A run is stored as a conversation, of its input and outputs, and a conclusion that says what is
// asked of it.

export const RUBRIC_CRITERION = 'rubric';
const NO_STRATUM = '(none)';

const level = z.union([z.string(), z.number()]);
const answer = z.strictObject({ label: level });

interface Run {
  run_id: string;
  stratum: string | null;
  entry: PopulationEntry;
}

const label: Judgment<z.infer<typeof answer>> = {
  name: RUBRIC_CRITERION,
  field: 'label',
  page: {
    kind: 'rubric.label',
    group: 2,
    ...readsSource,
    shown: z.object({
      question: z.string(),
      criteria: z.array(z.string()),
      levels: z.array(level),
      input: z.string().nullable(),
      outputs: z.array(z.string()).describe('One, or two that are to be shown in this order.'),
    }),
    show(material) {
      const { conclusion } = material;
      const { question, criteria, levels, swapped } = required(conclusion.asked, 'a question');
      const { messages } = material.conversation(conclusion.conversation_id);
      const textsOf = (part: string) =>
        messages.filter(({ speaker }) => speaker === part).map(({ text }) => text);

      const outputs = swapped ? textsOf('output').reverse() : textsOf('output');
      return { question, criteria, levels, input: textsOf('input')[0] ?? null, outputs };
    },
    answer,
  },
  faultOf(given, { choices = [] }) {
    const levels = choices.map(({ offered }) => offered);
    return levels.includes(given.label) ? null : `label must be one of ${JSON.stringify(levels)}`;
  },
  values(given, { choices }) {
    const choice = choices?.find(({ offered }) => offered === given.label);
    return [required(choice, 'an offered level').value];
  },
};

function runOf(entry: PopulationEntry): Run {
  const assessment = required(entry.criteria[RUBRIC_CRITERION], 'an assessment');
  const stratum = 'judged' in assessment ? assessment.stratum : undefined;
  return { run_id: entry.conclusion_id, stratum: stratum ?? null, entry };
}

function placeOf({ stratum }: Run) {
  return {
    criterion: RUBRIC_CRITERION,
    stratum: stratum ?? NO_STRATUM,
    partition: 'non_holdout',
  } as const;
}

function pairOf({ item, swapped }: Sampled<Run>, position: number, plan: RubricPlan): SampledPair {
  const { conclusion_id, conversation, content } = item.entry;
  const swappedChoices = swapped ? plan.swapped_choices : null;
  return {
    conclusion_id,
    conversation,
    content,
    ...placeOf(item),
    judged: [],
    responses: position < plan.overlap ? 2 : 1,
    choices: swappedChoices ?? plan.choices,
    swapped: swappedChoices !== null,
  };
}

/** The draw is in proportion, so a stratum's target is whatever fell to it. */
function cellsOf(runs: Run[], drawn: Set<Run>): SampledCell[] {
  const cells = new Map<string, SampledCell>();
  const empty = { population: 0, target: 0, sampled: 0, shortfall: 0, tiers: null };

  for (const run of runs) {
    const place = placeOf(run);
    const cell = cells.get(place.stratum) ?? { ...place, ...empty };
    cell.population += 1;
    cell.sampled += Number(drawn.has(run));
    cell.target = cell.sampled;
    cells.set(place.stratum, cell);
  }
  return [...cells.values()].sort((first, second) => (first.stratum < second.stratum ? -1 : 1));
}

export const rubric: UnjudgedCriterion = {
  name: RUBRIC_CRITERION,
  judgments: [label],
  labelersPerResponse: 1,
  draw({ population, plan }) {
    const rubricPlan = required(plan.rubric, "the batch's rubric");
    const runs = population.map(runOf);
    const sample = sampleItems(runs, { size: plan.n, seed: plan.seed });

    return {
      pairs: sample.map((sampled, position) => pairOf(sampled, position, rubricPlan)),
      cells: cellsOf(runs, new Set(sample.map(({ item }) => item))),
      ineligible: [],
      moved: [],
    };
  },
};
