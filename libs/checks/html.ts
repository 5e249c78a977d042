import { type Column, type Content, type Html, html, page, table } from '#libs/html';
import { type CaseResult, type Outcome, OUTCOMES } from './cases.js';
import type { CheckResult } from './check.js';
import type { CaseChange, ComparedResult, Comparison } from './compare.js';
import { sectionsOf } from './sections.js';
import { type Metric, METRICS } from './suite.js';
import * as words from './wording.js';

const TONES = { sound: 'good', faulty: 'bad', neutral: 'muted' };
const EXIT_TONES = ['good', 'bad', 'warn'];

function outcomeCell(outcome: Outcome): Html {
  const tone = outcome === 'unjudged' ? 'warn' : TONES[OUTCOMES[outcome]];
  return html`<span class="${tone}">${words.OUTCOME_WORDS[outcome]}</span>`;
}

const CASE: Column<{ case_id: string }> = { heading: 'Case', cell: ({ case_id }) => case_id };
const VOTES: Column<CaseResult> = { heading: 'Votes', cell: words.describeVotes };
const FINDING: Column<CaseResult>[] = [
  VOTES,
  { heading: 'Score', cell: ({ score }) => score !== null && words.figure(score), numeric: true },
  { heading: 'Finding', cell: ({ outcome }) => outcomeCell(outcome) },
];

/** The cases with a finding come first, and open the list. */
function caseList(summary: string, columns: Column<CaseResult>[], cases: CaseResult[]): Content {
  const isFaulty = ({ outcome }: CaseResult) => Number(OUTCOMES[outcome] === 'faulty');
  const sorted = cases.toSorted((left, right) => isFaulty(right) - isFaulty(left));

  return (
    cases.length > 0 &&
    html`<details ${cases.some(isFaulty) && 'open'}>
      <summary>${summary} (${cases.length})</summary>
      ${table([CASE, ...columns], sorted)}
    </details>`
  );
}

function section(heading: string, ...parts: Content[]): Html {
  const body = parts.map((part) => (typeof part === 'string' ? html`<p>${part}</p>` : part));
  return html`<section>
    <h2>${heading}</h2>
    ${body}
  </section>`;
}

function gateCell(result: CheckResult, metric: Metric): Content {
  const gate = words.gateOf(result, metric);
  const tone = gate?.status === 'met' ? 'good' : 'bad';
  return gate && html`<span class="${tone}">${words.describeGate(gate)}</span>`;
}

function metricsTable(result: CheckResult): Html {
  const own = result.readings[result.pass_means];
  const other = words.otherReading(result);

  return table<Metric>(
    [
      { heading: 'Figure', cell: (metric) => metric },
      { heading: 'Value', cell: (metric) => words.describeShare(own[metric]) },
      { heading: '95% interval', cell: (metric) => words.describeInterval(own[metric]) },
      { heading: 'Gate', cell: (metric) => gateCell(result, metric) },
      {
        heading: `If instead ${words.READING_WORDS[other]}`,
        cell: (metric) => words.describeShare(result.readings[other][metric]),
      },
    ],
    METRICS,
    `Here ${words.READING_WORDS[result.pass_means]}.`,
  );
}

function textTable(headings: string[], rows: string[][]): Html {
  return table(
    headings.map((heading, index) => ({ heading, cell: (row: string[]) => row[index] })),
    rows,
  );
}

function matrixTable({ matrix, pass_means }: CheckResult): Html {
  const negatives = [
    `${matrix.false_positive} false positive`,
    `${matrix.true_negative} true negative`,
  ];
  return textTable(
    ['Label', 'The judge passed', 'The judge failed'],
    [
      [
        'positive',
        `${matrix.true_positive} true positive`,
        `${matrix.false_negative} false negative`,
      ],
      ['negative', ...(pass_means === 'good' ? negatives : negatives.toReversed())],
    ],
  );
}

function comparisonSection(comparison: Comparison): Html {
  const columns: Column<CaseChange>[] = [
    CASE,
    { heading: 'Change', cell: ({ change }) => change },
    { heading: 'Earlier run', cell: ({ before }) => outcomeCell(before) },
    { heading: 'This run', cell: ({ after }) => outcomeCell(after) },
  ];
  return section(
    'Against the earlier run',
    textTable(['Figure', 'Earlier run', 'This run'], words.headlineRows(comparison)),
    words.describeTest(comparison),
    comparison.changes.length > 0 && table(columns, comparison.changes),
  );
}

function questionSections(result: CheckResult): Html[] {
  const { reviewed, calibration, labeled, unsteady } = sectionsOf(result);
  const person: Column<CaseResult> = {
    heading: 'The person said',
    cell: ({ good }) => (good ? 'yes' : 'no'),
  };

  return [
    section(
      words.QUESTIONS.reviewed,
      words.describeContradictions(result, reviewed),
      caseList('Reviewed answers', [person, ...FINDING], reviewed),
    ),
    section(
      words.QUESTIONS.calibration,
      words.describeBands(result, calibration),
      caseList(
        'Calibration cases',
        [{ heading: 'Band', cell: words.describeBand }, ...FINDING],
        calibration,
      ),
    ),
    section(
      words.QUESTIONS.labeled,
      words.describeDenominator(result),
      metricsTable(result),
      matrixTable(result),
      caseList(
        'Labeled cases',
        [{ heading: 'Label', cell: ({ label }) => label }, ...FINDING],
        labeled,
      ),
    ),
    section(
      words.QUESTIONS.repeated,
      words.describeRepetition(result),
      unsteady.length > 0 &&
        table([CASE, VOTES, { heading: 'Finding', cell: words.describeAgreement }], unsteady),
    ),
  ];
}

function otherCasesSection(result: CheckResult): Content {
  const { unlabeled, suspended } = sectionsOf(result);
  const unknown = result.unknown_cases;

  return (
    unlabeled.length + suspended.length + unknown.length > 0 &&
    section(
      'Other cases',
      caseList('Unlabeled', FINDING, unlabeled),
      caseList(
        'Suspended',
        [{ heading: 'Reason', cell: (entry) => entry.suspended_reason }],
        suspended,
      ),
      unknown.length > 0 && `Scored, but not in the suite: ${unknown.join(', ')}.`,
    )
  );
}

export function checkToHtml(result: ComparedResult): string {
  const title = result.name ? `Judge check: ${result.name}` : 'Judge check';
  return page({
    title,
    body: html`<h1>${title}</h1>
      <div class="card">
        <div class="${EXIT_TONES[result.exit_code]}">${words.describeVerdict(result)}</div>
        <div class="muted">${words.describeSettings(result)}</div>
      </div>
      ${[
        questionSections(result),
        result.comparison && comparisonSection(result.comparison),
        otherCasesSection(result),
      ]}`,
  });
}
