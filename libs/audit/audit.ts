import { CHAIN_START, SYSTEM_ACTOR } from '#events';
import { Auditor, type Breach, RESOLUTION_RULES } from '#libs/auditor';
import type { Export } from '#libs/export';
import type { Bytes } from '#libs/files';
import { BrokenChain, type HistoryEntry, readHistory } from '#libs/history';
import { emptyWorkspace, evolve, RULES_VERSION, rulesOf } from '#libs/protocol';
import { ExportChecker } from './export-check.js';
import type { AuditReport, Finding } from './report.js';
import { RoutingCheck } from './routing-check.js';
import { SampleCheck } from './sample-check.js';

export const MAX_FINDINGS = 50;

export interface AuditOptions {
  /** A hash kept elsewhere, which some event of the history must have. */
  head?: string;
  export?: Export;
}

class Audit {
  private readonly state = emptyWorkspace();
  private readonly auditor = new Auditor();
  private readonly samples = new SampleCheck();
  private readonly routing = new RoutingCheck();
  private readonly exported?: ExportChecker;
  private readonly findings: Finding[] = [];
  private last = { revision: -1, head: CHAIN_START };
  private pinnedRevision: number | null = null;
  /** False once an event could not be applied: only the chain can be checked after it. */
  private isReplaying = true;
  private eventsOfOtherRules = 0;
  /**
   * The latest command that somebody sent, and what the service did by itself since. `--at` or a
   * crash can cut these short. But a restart finishes a cut command before it takes another, so
   * nothing may be left undone before them.
   */
  private tail: HistoryEntry[] = [];

  constructor(private readonly options: AuditOptions) {
    this.exported = options.export && new ExportChecker(options.export);
  }

  add(findings: Finding[]): void {
    this.findings.push(...findings.slice(0, MAX_FINDINGS - this.findings.length));
  }

  take(entry: HistoryEntry): void {
    const { actor, command } = entry.event;
    if (actor !== SYSTEM_ACTOR && command !== this.tail[0]?.event.command) {
      this.checkTail();
    }
    this.tail.push(entry);
  }

  checkTail(): void {
    for (const { event } of this.tail) {
      if (event.type === 'BatchClosed') {
        this.checkLooseEnds(event.data.batch);
      }
    }
    for (const entry of this.tail) {
      this.check(entry);
    }
    this.tail = [];
  }

  private checkLooseEnds(batch?: string): void {
    if (this.isReplaying) {
      this.addBreaches(this.auditor.looseEnds(batch));
    }
  }

  private get isUnderOtherRules(): boolean {
    return rulesOf(this.state).version !== RULES_VERSION;
  }

  private addBreaches(breaches: Breach[]): void {
    if (breaches.length > 0) {
      this.add(
        breaches.filter(({ rule }) => !this.isUnderOtherRules || !RESOLUTION_RULES.has(rule)),
      );
    }
  }

  private check(entry: HistoryEntry): void {
    const { revision, hash, type } = entry.event;
    this.last = { revision, head: hash };
    if (hash === this.options.head) {
      this.pinnedRevision = revision;
    }
    if (!this.isReplaying) {
      return;
    }

    try {
      this.replay(entry);
    } catch (error) {
      // Whoever rewrites a whole chain can put anything into an event, so any error is a finding.
      const message = `${type} cannot be replayed: ${(error as Error).message}`;
      this.add([{ revision, rule: 'well_formed', message }]);
      this.isReplaying = false;
    }
  }

  /** What can be checked only of a history that was read to its end. */
  finish(): AuditReport {
    this.checkLooseEnds();
    this.checkTail();

    if (this.options.head !== undefined && this.pinnedRevision === null) {
      const message =
        'No event has the pinned hash: the chain was rewritten, or the history was taken earlier.';
      this.add([{ revision: null, rule: 'pinned_head', message }]);
    }

    const exported = this.isReplaying ? this.exported?.finish() : undefined;
    this.add(exported?.findings ?? []);
    return { ...this.report(), export: exported?.check ?? null };
  }

  report(): AuditReport {
    return {
      verified: this.findings.length === 0,
      ...this.last,
      samples_redrawn: this.samples.redrawn,
      other_rules: {
        events: this.eventsOfOtherRules,
        samples_not_repeatable: this.samples.notRepeatable,
      },
      routing: this.routing.counts,
      pinned_revision: this.pinnedRevision,
      export: null,
      findings: this.findings,
    };
  }

  private replay({ event, sample, population }: HistoryEntry): void {
    this.addBreaches(this.auditor.check(event, sample));

    if (sample && population) {
      this.note('sample', this.samples.check(sample, population, rulesOf(this.state)));
    }
    if (event.type === 'TaskServed') {
      this.note('routing', this.routing.check(this.state, event.data));
    }

    evolve(this.state, event, event.at, sample);
    this.eventsOfOtherRules += Number(this.isUnderOtherRules);
    if (this.exported) {
      this.add(this.exported.apply(event, sample));
    }
  }

  private note(rule: Finding['rule'], message: string | undefined): void {
    if (message !== undefined) {
      this.add([{ revision: this.last.revision, rule, message }]);
    }
  }
}

/** Verifies a history file with no service. Throws only if the file is no history at all. */
export async function auditHistory(bytes: Bytes, options: AuditOptions = {}): Promise<AuditReport> {
  const audit = new Audit(options);

  try {
    for await (const page of readHistory(bytes)) {
      for (const entry of page) {
        audit.take(entry);
      }
    }
  } catch (error) {
    if (!(error instanceof BrokenChain)) {
      throw error;
    }

    audit.checkTail();
    audit.add([{ revision: error.revision, rule: 'chain', message: error.message }]);
    return audit.report();
  }

  return audit.finish();
}
