import type { JudgeRun } from '#libs/dataset';
import type { Export } from '#libs/export';
import { InputError } from '#libs/files';
import { pushTo } from '#libs/protocol';
import { mcnemar, pairedDifference, sumOf } from '#libs/statistics';
import { diagnosticsOf } from '../diagnostics/index.js';
import { disagreementOf } from '../disagreements.js';
import { gatherEvidence, type ReportOptions } from '../evidence/gather.js';
import { type Group, shownItems } from '../evidence/groups.js';
import type { WeighedLabel } from '../evidence/merge.js';
import { averageOf, totalWeight } from '../measures/figures.js';
import { kappaValue, VERDICTS } from '../measures/kappa.js';
import { coveredShare, shareWith } from '../measures/rates.js';
import { verdictRating } from '../measures/ratings.js';
import { sourcesOf } from '../sources.js';
import { leftOutInWords } from './outline.js';
import { Rescorer } from './rescore.js';
import type { Change, Comparison, ComparisonRow, Score } from './schema.js';

/** One label under each run. */
interface Match {
  first: WeighedLabel;
  second: WeighedLabel;
}

interface Matched {
  group: Group;
  matches: Match[];
  leftOut: ComparisonRow['left_out'];
}

const isRight = ({ judge, human }: WeighedLabel) => judge === human;
const isFixed = ({ first, second }: Match) => !isRight(first) && isRight(second);
const isBroken = ({ first, second }: Match) => isRight(first) && !isRight(second);

function matchGroup(group: Group, rescorer: Rescorer): Matched {
  const leftOut = { missing: 0, changed: 0, not_judged: 0, other_comparisons: 0 };
  const matches: Match[] = [];
  for (const first of group.labels) {
    const second = rescorer.rescore(first);
    if (typeof second === 'string') {
      leftOut[second] += 1;
    } else {
      matches.push({ first, second });
    }
  }
  return { group, matches, leftOut };
}

function scoreOf(labels: WeighedLabel[]): Score {
  return {
    accuracy: averageOf(labels, isRight).weighted,
    false_pass: shareWith(
      'fail',
      labels.filter(({ judge }) => judge === 'pass'),
    ),
    false_fail: shareWith(
      'pass',
      labels.filter(({ judge }) => judge === 'fail'),
    ),
    kappa: kappaValue(labels.map(verdictRating), VERDICTS),
  };
}

function differenceOf(matches: Match[]): ComparisonRow['difference'] {
  if (matches.length === 0) {
    return { value: null, low: null, high: null, reason: 'no label could be compared' };
  }

  const cells = new Map<string, Match[]>();
  for (const match of matches) {
    pushTo(cells, match.first.cell, match);
  }
  const { difference, ...interval } = pairedDifference(
    [...cells.values()].map((cell) => ({
      population: sumOf(cell, ({ first }) => first.weight),
      sampled: cell.length,
      onlyFirst: cell.filter(isBroken).length,
      onlySecond: cell.filter(isFixed).length,
    })),
  );
  return { value: difference, ...interval };
}

function winnerOf({ low, high }: ComparisonRow['difference']): ComparisonRow['winner'] {
  if (low !== null && low > 0) {
    return 'second';
  }
  return high !== null && high < 0 ? 'first' : null;
}

async function rowOf({ group, matches, leftOut }: Matched): Promise<ComparisonRow> {
  const compared = matches.map(({ first }) => first);
  const [fixed, broken] = [matches.filter(isFixed).length, matches.filter(isBroken).length];
  const difference = differenceOf(matches);
  const covered = coveredShare(group.cells);

  return {
    ...group.place,
    compared: matches.length,
    left_out: leftOut,
    covered_share: covered && covered * (totalWeight(compared) / totalWeight(group.labels)),
    first: scoreOf(compared),
    second: scoreOf(matches.map(({ second }) => second)),
    fixed,
    broken,
    mcnemar_p: matches.length === 0 ? null : await mcnemar(broken, fixed),
    difference,
    winner: winnerOf(difference),
  };
}

function changesOf(matched: Matched[], isChange: (match: Match) => boolean): Change[] {
  return matched
    .flatMap(({ group, matches }) => shownItems(group, matches.filter(isChange)) ?? [])
    .map(({ first, second }) => ({
      ...disagreementOf(second),
      first_judge_output: first.judge_output,
    }));
}

/** Scores a second judge run on the labels that were collected for the first. */
export async function compareRun(
  exports: readonly Export[],
  run: JudgeRun,
  options: ReportOptions = {},
): Promise<Comparison> {
  const evidence = gatherEvidence(exports, options);
  const rescorer = new Rescorer(run, evidence.rules);
  const matched = evidence.groups.map((group) => matchGroup(group, rescorer));
  const results = await Promise.all(matched.map(rowOf));
  if (results.every(({ compared }) => compared === 0)) {
    const cause = leftOutInWords(results) || 'no pair is resolved yet';
    throw new InputError(`The run cannot be scored on any label: ${cause}.`);
  }

  return {
    ...sourcesOf(evidence),
    results,
    fixed: changesOf(matched, isFixed),
    broken: changesOf(matched, isBroken),
    diagnostics: diagnosticsOf(
      matched.map(({ group, matches }) => ({
        ...group,
        cells: [],
        labels: matches.map(({ second }) => second),
      })),
    ),
  };
}
