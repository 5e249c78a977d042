import { z } from 'zod';
import type { RuleSet } from '#events';
import { CLAIM_STATUSES, DECONTEXTUALITY_VERDICTS, TEMPORAL_STATUSES } from './material.js';

/** Raise this with any change to how answers resolve: the service then rebuilds what it derived. */
export const RULES_VERSION = 1;

export const DEFAULT_RULES: RuleSet = {
  version: RULES_VERSION,
  decontextuality_passing_verdicts: ['match'],
  temporal_passing_statuses: ['not_required', 'adequate'],
  atomicity_passing_counts: [1],
  entailment_passing_statuses: ['supported'],
  triviality_max_derivable: 2,
  agreement_threshold: 0.7,
};

export const ruleSetSchema = z
  .strictObject({
    version: z.int().min(1),
    decontextuality_passing_verdicts: z.array(z.enum(DECONTEXTUALITY_VERDICTS)).min(1).max(4),
    temporal_passing_statuses: z.array(z.enum(TEMPORAL_STATUSES)).min(1).max(4),
    atomicity_passing_counts: z.array(z.int().min(0)).min(1).max(100),
    entailment_passing_statuses: z.array(z.enum(CLAIM_STATUSES)).min(1).max(3),
    triviality_max_derivable: z.int().min(0).max(5),
    agreement_threshold: z.number().min(0).max(1),
  })
  .meta({ id: 'RuleSet' });

/** What an operator may send: any of the rules. A version, as copied from an export, is ignored. */
export const ruleChangesSchema = ruleSetSchema.partial().meta({ id: 'RuleChanges' });

export type RuleChanges = z.infer<typeof ruleChangesSchema>;

export function withChanges(rules: RuleSet, changes: RuleChanges): RuleSet {
  return { ...rules, ...changes, version: RULES_VERSION };
}
