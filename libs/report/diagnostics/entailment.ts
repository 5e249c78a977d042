import { z } from 'zod';
import { type Label, type Omitted, responseSchema } from '#libs/export';
import { CLAIM_STATUSES, type JudgeOutput } from '#libs/protocol';
import { sumOf, weightedRate } from '#libs/statistics';
import { type Group, itemOf, itemSchema, listSchema, shownItems } from '../evidence/groups.js';
import type { WeighedLabel } from '../evidence/merge.js';
import {
  averageOf,
  averageSchema,
  count,
  figure,
  totalWeight,
  weightedRateSchema,
} from '../measures/figures.js';
import { confusionMatrix, matrixSchema } from '../measures/matrix.js';
import { keyedRatings, type Rating } from '../measures/ratings.js';
import { conclusionEntry, listOf, muted, paragraph } from '../render/blocks.js';
import { decimal, percent, rateInWords } from '../render/words.js';
import { averageRow, type Diagnostic, figuresTable } from './diagnostic.js';

const claimRateSchema = weightedRateSchema.extend({ unweighted: figure });
const differenceSchema = itemSchema.extend({
  weight: z.number(),
  human: z.number(),
  judge: z.number(),
  difference: z.number(),
});
const claimListsSchema = itemSchema.extend({
  judge: z.array(z.string()),
  submitted: z.array(
    responseSchema.pick({ labeler: true, standing: true }).extend({ claims: z.array(z.string()) }),
  ),
});

const schema = z.object({
  matrix: matrixSchema,
  claim_false_pass: claimRateSchema,
  claim_false_fail: claimRateSchema,
  other_claims: count.describe("Conclusions left out because this run's claims were not labeled."),
  supported_fraction: z.object({
    mean_absolute_difference: averageSchema,
    conclusions: listSchema(differenceSchema),
  }),
  claim_count: z.object({
    tied: count,
    match_rate: averageSchema,
    mean_signed_difference: averageSchema.describe("The labelers' count less the judge's."),
    signed_differences: z.array(z.object({ difference: z.int(), count, weight: z.number() })),
    mismatch_count: count,
    mismatches: listSchema(differenceSchema),
  }),
  claim_lists: listSchema(claimListsSchema),
});

type Result = z.infer<typeof schema>;

function isSupported(status: unknown): boolean {
  return status === 'supported';
}

function claimRate(claims: Rating[], judgeSupports: boolean): Result['claim_false_pass'] {
  const events = claims
    .filter(({ judge }) => isSupported(judge) === judgeSupports)
    .map(({ human, weight }) => ({ event: isSupported(human) !== judgeSupports, weight }));
  return {
    ...weightedRate(events),
    unweighted: averageOf(events, ({ event }) => event).unweighted,
  };
}

function supportedFractions(label: WeighedLabel, claims: Rating[]) {
  const human = sumOf(claims, (claim) => Number(isSupported(claim.human))) / claims.length;
  const judge = sumOf(claims, (claim) => Number(isSupported(claim.judge))) / claims.length;
  const difference = Math.abs(human - judge);
  return itemOf(label, { weight: label.weight, human, judge, difference });
}

function claimCounts(group: Group): Result['claim_count'] {
  const counts = group.labels.flatMap((label) => {
    const [human, judge] = [label.fields.claim_count?.value, label.judge_values.length];
    return typeof human === 'number'
      ? itemOf(label, { weight: label.weight, human, judge, difference: human - judge })
      : [];
  });
  const mismatches = counts.filter(({ difference }) => difference !== 0);
  const differences = [...new Set(counts.map(({ difference }) => difference))];

  return {
    tied: group.labels.length - counts.length,
    match_rate: averageOf(counts, ({ difference }) => difference === 0),
    mean_signed_difference: averageOf(counts, ({ difference }) => difference),
    signed_differences: differences
      .sort((first, second) => first - second)
      .map((difference) => {
        const same = counts.filter((each) => each.difference === difference);
        return { difference, count: same.length, weight: totalWeight(same) };
      }),
    mismatch_count: mismatches.length,
    mismatches: shownItems(group, mismatches),
  };
}

export function judgeClaims({ judge_output }: Pick<Label, 'judge_output'>): string[] {
  return (judge_output as JudgeOutput['entailment'])?.claims?.map(({ text }) => text) ?? [];
}

function claimLists(pair: Label | Omitted): z.infer<typeof claimListsSchema> {
  const submitted = pair.responses.flatMap(({ labeler, standing, answer }) => {
    const claims = (answer as { claims?: string[] } | null)?.claims;
    return claims ? { labeler, standing, claims } : [];
  });
  return itemOf(pair, { judge: judgeClaims(pair), submitted });
}

function describe({ claim_count: counts, ...result }: Result) {
  const claimRow = (name: string, rate: Result['claim_false_pass']) =>
    [name, rateInWords(rate), percent(rate.unweighted), rate.n] as [string, string, string, number];
  const numbered = (claims: string[]) => claims.map((claim, index) => `${index + 1}. ${claim}`);
  const spread = counts.signed_differences.map((each) => `${each.difference} on ${each.count}`);
  const { mean_absolute_difference: fractionDifference } = result.supported_fraction;

  return [
    figuresTable([
      claimRow('Claims that the judge supported and labelers did not', result.claim_false_pass),
      claimRow('Claims that the judge rejected and labelers supported', result.claim_false_fail),
      averageRow('Mean difference in the supported fraction', fractionDifference, decimal),
      averageRow('Same count of claims', counts.match_rate),
      averageRow("Labelers' count less the judge's", counts.mean_signed_difference, decimal),
    ]),
    paragraph(
      `Differences in count: ${spread.join(', ') || 'none'}. Left out for a tie: ${counts.tied}.`,
      'muted',
    ),
    ...listOf('Count mismatches', counts.mismatches, {
      Conclusion: conclusionEntry,
      Labelers: ({ human }) => human,
      Judge: ({ judge }) => judge,
    }),
    ...listOf('Claim lists', result.claim_lists, {
      Conclusion: conclusionEntry,
      Judge: ({ judge }) => numbered(judge),
      Labelers: ({ submitted }) =>
        submitted.flatMap(({ standing, claims }) =>
          standing === 'counted'
            ? numbered(claims)
            : numbered(claims).map((claim) => muted(`${claim} (${standing})`)),
        ),
    }),
  ];
}

export const entailment = {
  schema,
  measure(group) {
    const comparable = group.labels
      .filter(({ hasOtherClaims }) => !hasOtherClaims)
      .map((label) => ({ label, claims: keyedRatings(label, 'claim') }));
    const claims = comparable.flatMap((each) => each.claims);
    const fractions = comparable.map((each) => supportedFractions(each.label, each.claims));
    const pairs = [...group.labels, ...group.cells.flatMap(({ omitted }) => omitted)];

    return {
      matrix: confusionMatrix(claims, CLAIM_STATUSES),
      claim_false_pass: claimRate(claims, true),
      claim_false_fail: claimRate(claims, false),
      other_claims: group.labels.length - comparable.length,
      supported_fraction: {
        mean_absolute_difference: averageOf(fractions, ({ difference }) => difference),
        conclusions: shownItems(group, fractions),
      },
      claim_count: claimCounts(group),
      claim_lists: shownItems(group, pairs.map(claimLists)),
    };
  },
  overview: ({ matrix }) => ({ title: 'claims', matrix }),
  describe: (result) => [
    { kind: 'heat_maps', maps: [{ title: 'Claims', matrix: result.matrix }] },
    ...describe(result),
  ],
} satisfies Diagnostic<Result>;
