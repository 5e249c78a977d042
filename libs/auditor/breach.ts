export const AUDIT_RULES = [
  'well_formed',
  'exposure_recorded',
  'blind_after_exposure',
  'self_adjudication',
  'page_twice',
  'pages_overlap',
  'recusal',
  'response_count',
  'one_lease',
  'open_batch',
  'active_labeler',
  'roster_size',
  'serving_order',
  'gate',
  'adjudication',
  'tiebreak',
  'withdrawal',
  'amendment',
  'retraction',
  'shortfall',
  'completion',
] as const;

export type AuditRule = (typeof AUDIT_RULES)[number];

/** What these allow turns on how answers resolve, so another version of the rules may differ. */
export const RESOLUTION_RULES: ReadonlySet<AuditRule> = new Set([
  'serving_order',
  'gate',
  'adjudication',
  'tiebreak',
  'withdrawal',
  'shortfall',
  'completion',
]);

export interface Fault {
  rule: AuditRule;
  message: string;
}

export interface Breach extends Fault {
  revision: number;
}

export function fault(rule: AuditRule, message: string): Fault {
  return { rule, message };
}

/** An event that makes no sense after those before it, and so cannot be applied. */
export class MalformedEvent extends Error {}
