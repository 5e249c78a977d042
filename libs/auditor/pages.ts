import type { SampledPair, Value } from '#events';

/** The auditor's own table of the pages, in the specification's terms. */
export interface Page {
  name: string;
  /** Groups 1 and 2 are blind. */
  group: 1 | 2 | 3;
  role: 'scored' | 'diagnostic' | 'adjudication';
  /** The page that adjudicates this one's answers. */
  adjudicatedBy?: string;
  /** Whether an answer holds one vote for each claim or comparison. */
  keyed?: boolean;
  /** Whether as many labelers as responses are roster enough. Others need twice that. */
  smallRoster?: boolean;
  reveals?: 'source' | 'comparisons';
  /** Undefined where only an adjudication can give the vote. */
  vote(answer: Answer, key: number): Value | undefined;
}

export interface Answer {
  verdict?: string;
  requires_time?: boolean;
  cannot_tell?: boolean;
  count?: number;
  claims?: string[];
  statuses?: Record<string, string>;
  informative?: boolean;
  derivable?: Record<string, boolean>;
  label?: string | number;
}

const TEMPORAL_STATUSES = new Map([
  ['match', 'adequate'],
  ['wrong-time', 'incorrect'],
  ['indeterminate', 'missing'],
  ['not-time-dependent', 'not_required'],
]);

function statusWithoutAdjudication(answer: Answer): Value | undefined {
  if (!answer.requires_time) {
    return 'not_required';
  }
  return answer.cannot_tell ? 'missing' : undefined;
}

export const INTERPRETATION = 'decontextuality.interpret';
export const ANCHOR = 'temporal.anchor';

export const PAGES: Page[] = [
  {
    name: INTERPRETATION,
    group: 1,
    role: 'scored',
    adjudicatedBy: 'decontextuality.adjudicate',
    vote: () => undefined,
  },
  {
    name: 'decontextuality.adjudicate',
    group: 3,
    role: 'adjudication',
    reveals: 'source',
    vote: (answer) => answer.verdict,
  },
  {
    name: ANCHOR,
    group: 1,
    role: 'scored',
    adjudicatedBy: 'temporal.adjudicate',
    vote: statusWithoutAdjudication,
  },
  {
    name: 'temporal.adjudicate',
    group: 3,
    role: 'adjudication',
    reveals: 'source',
    vote: (answer) => TEMPORAL_STATUSES.get(answer.verdict ?? ''),
  },
  { name: 'atomicity.count', group: 2, role: 'scored', vote: (answer) => answer.count },
  {
    name: 'entailment.split',
    group: 2,
    role: 'diagnostic',
    vote: (answer) => answer.claims?.length,
  },
  {
    name: 'entailment.verdict',
    group: 3,
    role: 'scored',
    keyed: true,
    reveals: 'source',
    vote: (answer, key) => answer.statuses?.[key],
  },
  {
    name: 'triviality.informativeness',
    group: 2,
    role: 'diagnostic',
    vote: (answer) => answer.informative,
  },
  {
    name: 'triviality.execution',
    group: 3,
    role: 'scored',
    keyed: true,
    reveals: 'comparisons',
    vote: (answer, key) => answer.derivable?.[key],
  },
  {
    name: 'rubric.label',
    group: 2,
    role: 'scored',
    smallRoster: true,
    vote: (answer) => answer.label,
  },
];

export function pagesOf(criterion: string): Page[] {
  return PAGES.filter((page) => page.name.startsWith(`${criterion}.`));
}

export function isBlind(page: Page): boolean {
  return page.group < 3;
}

export function keysOf(page: Page, sampled: SampledPair): number[] {
  return page.keyed ? sampled.judged.map((_value, key) => key) : [0];
}

/** The conversations that a page shows, for all keys or for those of a tiebreak. */
export function shownBy(page: Page, sampled: SampledPair, keys: number[] | null): string[] {
  if (!page.reveals) {
    return [];
  }
  if (page.reveals === 'source') {
    return [sampled.conversation];
  }

  return (sampled.comparisons ?? []).filter((_shown, key) => !keys || keys.includes(key));
}
