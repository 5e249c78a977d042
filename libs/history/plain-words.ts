import type { RuleSet } from '#events';
import { counted } from '#libs/wording';

/** What somebody typed stays on one line, and apart from our own words. */
function quoted(text: string | number): string {
  return JSON.stringify(text);
}

function spaced(name: string | number): string {
  return String(name).replaceAll(/[_-]/g, ' ');
}

/** People count claims and comparisons from 1. */
function numbered(noun: string, key: string | number): string {
  return `${noun} ${Number(key) + 1}`;
}

/** The fields of all pages' answers. Each page reads its own. */
interface Answer {
  restatement: string;
  unresolved: { term: string; missing: string }[];
  verdict: string;
  requires_time: boolean;
  time?: string;
  count: number;
  claims: string[];
  statuses: Record<string, string>;
  informative: boolean;
  derivable: Record<string, boolean>;
  label: string | number;
}

interface PageWords {
  name: string;
  /** What its keys stand for, if it has any. */
  keyNoun?: string;
  answer(answer: Answer): string;
}

function interpretation({ restatement, unresolved }: Answer): string {
  const gaps = unresolved.map(({ term, missing }) => `${quoted(term)} lacks ${quoted(missing)}`);
  return [`it means ${quoted(restatement)}`, ...gaps].join('; ');
}

function anchor({ requires_time, time }: Answer): string {
  if (!requires_time) {
    return 'it needs no time';
  }
  return time === undefined
    ? 'it needs a time, but they cannot tell which'
    : `its time is ${quoted(time)}`;
}

function verdict(answer: Answer): string {
  return `the verdict is ${quoted(spaced(answer.verdict))}`;
}

function byKey<Value>(noun: string, values: Record<string, Value>, say: (value: Value) => string) {
  return Object.entries(values)
    .map(([key, value]) => `${numbered(noun, key)} ${say(value)}`)
    .join(', ');
}

const PAGE_WORDS = new Map<string, PageWords>([
  ['decontextuality.interpret', { name: 'interpretation', answer: interpretation }],
  ['decontextuality.adjudicate', { name: 'interpretation check', answer: verdict }],
  ['temporal.anchor', { name: 'time anchor', answer: anchor }],
  ['temporal.adjudicate', { name: 'time check', answer: verdict }],
  [
    'atomicity.count',
    { name: 'claim count', answer: ({ count }) => `it makes ${counted(count, 'claim')}` },
  ],
  [
    'entailment.split',
    {
      name: 'claim split',
      answer: ({ claims }) => `it claims ${claims.map(quoted).join(' and ')}`,
    },
  ],
  [
    'entailment.verdict',
    {
      name: 'evidence check',
      keyNoun: 'claim',
      answer: ({ statuses }) => byKey('claim', statuses, (status) => `is ${spaced(status)}`),
    },
  ],
  [
    'triviality.informativeness',
    {
      name: 'informativeness question',
      answer: ({ informative }) => (informative ? 'it is informative' : 'it is not informative'),
    },
  ],
  [
    'triviality.execution',
    {
      name: 'derivability check',
      keyNoun: 'comparison',
      answer: ({ derivable }) =>
        byKey('comparison', derivable, (does) => (does ? 'gives it' : 'does not give it')),
    },
  ],
  [
    'rubric.label',
    { name: 'rubric label', answer: ({ label }) => `its label is ${quoted(label)}` },
  ],
]);

export function pageInWords(kind: string): string {
  return PAGE_WORDS.get(kind)?.name ?? kind;
}

export function answerInWords(kind: string, answer: unknown): string {
  return PAGE_WORDS.get(kind)?.answer(answer as Answer) ?? JSON.stringify(answer);
}

export function keysInWords(kind: string, keys: number[]): string {
  return keys.map((key) => numbered(PAGE_WORDS.get(kind)?.keyNoun ?? 'item', key)).join(', ');
}

export function rulesInWords(rules: RuleSet): string {
  const anyOf = (values: (string | number)[]) => values.map(spaced).join(' or ');
  return (
    `The rules were set (version ${rules.version}): ` +
    `decontextuality passes on ${anyOf(rules.decontextuality_passing_verdicts)}, ` +
    `temporal on ${anyOf(rules.temporal_passing_statuses)}, ` +
    `atomicity on a count of ${anyOf(rules.atomicity_passing_counts)}, ` +
    `entailment on ${anyOf(rules.entailment_passing_statuses)}, ` +
    `triviality on at most ${counted(rules.triviality_max_derivable, 'derivable comparison')}, ` +
    `and agreement from ${rules.agreement_threshold}.`
  );
}
