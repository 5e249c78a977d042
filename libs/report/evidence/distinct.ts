import { isDeepStrictEqual } from 'node:util';
import type { RuleSet } from '#events';
import type { Export } from '#libs/export';
import { conflict } from '#libs/protocol';

function comparable(rule: unknown): unknown {
  return Array.isArray(rule) ? new Set(rule) : rule;
}

function checkSameRules(first: Export, second: Export): void {
  const differing = (Object.keys(first.rules) as (keyof RuleSet)[]).filter(
    (name) => !isDeepStrictEqual(comparable(first.rules[name]), comparable(second.rules[name])),
  );
  if (differing.length > 0) {
    throw conflict(
      'rules_differ',
      `Batches ${first.batch} and ${second.batch} were exported under different rules ` +
        `(${differing.join(', ')}). Export both again, so that their verdicts mean the same.`,
    );
  }
}

function checkSameRevision(first: Export, second: Export): void {
  if (first.batch === second.batch && first.head !== second.head) {
    throw conflict(
      'revisions_differ',
      `Batch ${first.batch} is given in two different states, at revisions ${first.revision} ` +
        `and ${second.revision}. Give only one of them.`,
    );
  }
}

function holdsAllOf(wider: Export, narrower: Export): boolean {
  return wider.batch === narrower.batch && [null, narrower.partition].includes(wider.partition);
}

/** Oldest first, and a whole export before one that is limited to a partition. */
function inOrder(first: Export, second: Export): number {
  const keyOf = ({ batch, partition }: Export) => `${batch} ${partition ?? ''}`;
  return first.revision - second.revision || (keyOf(first) < keyOf(second) ? -1 : 1);
}

/** Drops exports that repeat another, and refuses those that cannot stand in one report. */
export function distinctExports(exports: readonly Export[]): Export[] {
  const distinct: Export[] = [];
  for (const candidate of exports.toSorted(inOrder)) {
    for (const kept of distinct) {
      checkSameRevision(kept, candidate);
      checkSameRules(kept, candidate);
    }
    if (!distinct.some((kept) => holdsAllOf(kept, candidate))) {
      distinct.push(candidate);
    }
  }
  return distinct;
}
