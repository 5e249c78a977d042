import { isDeepStrictEqual } from 'node:util';
import type { LabelingEvent, RuleSet } from '#events';
import { CRITERION_NAMES, criterionNamed } from '../criteria/index.js';
import { conflict } from '../refusal.js';
import { DEFAULT_RULES, type RuleChanges, RULES_VERSION, withChanges } from '../rules.js';
import { revocation } from '../workspace/addresses.js';
import { type Batch, datasetIn, type Workspace } from '../workspace/state.js';
import type { CommandData } from './command.js';

export function rulesOf(state: Workspace): RuleSet {
  return state.rules ?? DEFAULT_RULES;
}

export function changeRules(state: Workspace, changes: RuleChanges): LabelingEvent[] {
  const rules = withChanges(rulesOf(state), changes);
  return isDeepStrictEqual(rules, state.rules) ? [] : [{ type: 'RulesChanged', data: { rules } }];
}

export function resume(state: Workspace): LabelingEvent[] {
  const version = state.rules?.version ?? RULES_VERSION;
  if (version > RULES_VERSION) {
    throw conflict(
      'rules_too_new',
      `This workspace is under version ${version} of the rules, which needs a newer Falinks.`,
    );
  }
  return version < RULES_VERSION ? changeRules(state, {}) : [];
}

/** The two pages of entailment and of triviality need two disjoint sets of labelers. */
export function minimumRoster(responses: number, criteria = CRITERION_NAMES): number {
  const needs = criteria.map((name) => criterionNamed(name).labelersPerResponse ?? 2);
  return Math.max(...needs) * responses;
}

export function checkRoster(state: Workspace, responses: number, criteria?: string[]): void {
  const { size } = state.activeLabelers;
  const minimum = minimumRoster(responses, criteria);
  if (size < minimum) {
    throw conflict(
      'roster_too_small',
      `A batch with responses = ${responses} needs at least ${minimum} active ` +
        `labelers, and the roster has ${size}.`,
    );
  }
}

export function checkSomethingSampled(pairs: unknown[]): void {
  if (pairs.length === 0) {
    throw conflict(
      'nothing_to_sample',
      'No conclusion is eligible under these criteria. The plan counts the reasons.',
    );
  }
}

export function createBatch(
  state: Workspace,
  { created, sample, earlierBatches }: CommandData['CreateBatch'],
): LabelingEvent[] {
  datasetIn(state, created.dataset);
  checkRoster(state, created.responses, sample.header.criteria);
  checkSomethingSampled(sample.pairs);
  if (
    earlierBatches !== state.batches.size ||
    !isDeepStrictEqual(sample.header.rules, rulesOf(state))
  ) {
    throw conflict(
      'sample_outdated',
      'Another batch or new rules arrived while this sample was drawn. Send the request again.',
    );
  }
  return [...changeRules(state, {}), { type: 'BatchCreated', data: created }];
}

export function closeBatch(state: Workspace, batch: Batch): LabelingEvent[] {
  if (batch.status === 'closed') {
    return [];
  }
  if (batch.status === 'complete') {
    throw conflict('batch_complete', 'This batch is complete, so there is nothing to close.');
  }
  const revocations = [...state.activeLabelers].flatMap(({ held }) =>
    held?.task.pair.batch === batch ? [revocation(held, 'closed')] : [],
  );
  return [...revocations, { type: 'BatchClosed', data: { batch: batch.id } }];
}
