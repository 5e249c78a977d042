import type { AuditRule } from '#libs/auditor';

export interface Finding {
  /** The first revision at fault, or null for a pinned hash that is nowhere in the chain. */
  revision: number | null;
  rule: AuditRule | 'chain' | 'sample' | 'routing' | 'pinned_head' | 'export';
  message: string;
}

export interface Difference {
  /** Such as `k17 triviality: human`. */
  subject: string;
  before: unknown;
  after: unknown;
}

export interface ExportCheck {
  batch: string;
  revision: number;
  labels: number;
  /** Whether it was made under an older version of the rules, which this code cannot repeat. */
  older_rules: boolean;
  /** How an export at the history's head, under this code, would differ. */
  changes: Difference[];
}

export interface AuditReport {
  verified: boolean;
  /** The last event whose place in the chain is verified, and its hash. */
  revision: number;
  head: string;
  samples_redrawn: number;
  /** What happened under another version of the rules, and so was checked only in part. */
  other_rules: { events: number; samples_not_repeatable: number };
  routing: { repeated: number; not_repeatable: number };
  /** The revision that has the pinned hash. */
  pinned_revision: number | null;
  export: ExportCheck | null;
  /** The first ones, in the order of their revisions. */
  findings: Finding[];
}
