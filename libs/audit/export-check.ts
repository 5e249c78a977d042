import type { Recorded, Sample } from '#events';
import { BatchLedger, buildExport, type ConclusionText, type Export } from '#libs/export';
import { digestOf, foldText, RULES_VERSION } from '#libs/protocol';
import { differences, everything, results, sampling, valueInWords } from './differences.js';
import type { ExportCheck, Finding } from './report.js';

/** Recomputes an export from the history, as of its own revision and as of the history's head. */
export class ExportChecker {
  private readonly ledger: BatchLedger;
  private readonly entries: Export['labels' | 'omitted'][number][];
  private batchExists = false;
  private reached = false;
  private versionInForce = 0;

  constructor(private readonly given: Export) {
    this.ledger = new BatchLedger(given.batch);
    this.entries = [...given.labels, ...given.omitted];
  }

  private get isOfOlderRules(): boolean {
    return this.given.rules.version < RULES_VERSION;
  }

  apply(event: Recorded, sample?: Sample): Finding[] {
    this.ledger.apply(event, sample);
    this.batchExists ||= event.type === 'BatchCreated' && event.data.batch === this.given.batch;
    if (event.type === 'RulesChanged') {
      this.versionInForce = event.data.rules.version;
    }
    if (event.revision !== this.given.revision) {
      return [];
    }

    this.reached = true;
    return this.faults(event).map((message) => this.finding(message));
  }

  finish(): { check: ExportCheck | null; findings: Finding[] } {
    const { batch, revision, labels } = this.given;
    if (!this.reached) {
      const message = "The history ends before the export's revision. Take a later one.";
      return { check: null, findings: [this.finding(message)] };
    }

    const changes = this.batchExists ? differences(this.given, this.rebuilt(), results) : [];
    const older_rules = this.isOfOlderRules;
    return {
      check: { batch, revision, labels: labels.length, older_rules, changes },
      findings: [],
    };
  }

  private finding(message: string): Finding {
    return { revision: this.given.revision, rule: 'export', message };
  }

  private faults(event: Recorded): string[] {
    if (event.hash !== this.given.head) {
      return ["The export's head is not this event's hash."];
    }
    if (!this.batchExists) {
      return [`The history has no batch ${this.given.batch} here.`];
    }

    // Otherwise a false version would spare an export its recomputation.
    const { version } = this.given.rules;
    if (version < this.versionInForce) {
      return [`It names version ${version} of the rules, but ${this.versionInForce} was in force.`];
    }
    if (version > RULES_VERSION) {
      return [`It names version ${version} of the rules, which only a newer Falinks can check.`];
    }

    const rebuilt = this.rebuilt();
    const recomputable = this.isOfOlderRules ? sampling : everything;
    const wrong = differences(this.given, rebuilt, recomputable).map(
      ({ subject, before, after }) =>
        `${subject} is ${valueInWords(before)} in the export, and ${valueInWords(after)} by the history.`,
    );
    const reworded = this.entries
      .filter((each) => digestOf([each.conversation, foldText(each.conclusion)]) !== each.content)
      .map(({ conclusion_id }) => `The text of ${conclusion_id} is not the one that was sampled.`);

    return wrong.concat(reworded);
  }

  /** A history holds no conclusion text, citation or raw judge output, so the export lends its own. */
  private rebuilt(): Export {
    const texts = new Map<string, ConclusionText>();
    for (const { conclusion_id, conclusion, criterion, source_indices, judge_output } of this
      .entries) {
      const judge = { ...texts.get(conclusion_id)?.judge, [criterion]: judge_output };
      texts.set(conclusion_id, { text: conclusion, source_indices, judge });
    }

    const { facts, pairs, nameOf } = this.ledger;
    const conclusionOf = (id: string) => texts.get(id) ?? { text: '', judge: {} };
    return buildExport({ facts, pairs, nameOf, conclusionOf, partition: this.given.partition });
  }
}
