import { groupBy } from 'es-toolkit/array';
import type { Queryable } from '#libs/database';
import { exclusionFrom, EXCLUSIONS, taskAt, unansweredSlots } from '#libs/protocol';
import { type OpenShortfall, type PersonRow, selectExposures, selectPeople } from '#projections';
import type { BatchView, ShortfallView } from './schemas.js';

/** The people, and who among them has met the conversations in question. */
export class Roster {
  private readonly exposed = new Set<string>();

  constructor(readonly people: PersonRow[]) {}

  /** The roster with its exposure to the source conversations of some shortfalls. */
  static async select(snapshot: Queryable, shortfalls: OpenShortfall[]): Promise<Roster> {
    const roster = new Roster(await selectPeople(snapshot));
    const sources = shortfalls.map(({ record }) => record.conversation);
    roster.expose(sources.length > 0 ? await selectExposures(snapshot, sources) : []);
    return roster;
  }

  get labelers(): PersonRow[] {
    return this.people.filter(({ role }) => role === 'labeler');
  }

  expose(exposures: { person: string; conversation: string }[]): void {
    for (const { person, conversation } of exposures) {
      this.exposed.add(`${person} ${conversation}`);
    }
  }

  explain({ pair, task: position, record }: OpenShortfall): ShortfallView {
    const task = taskAt(record, position);
    const allowed: ShortfallView['allowed'] = [];
    const excluded: ShortfallView['excluded'] = [];

    for (const { id, name, active } of this.labelers) {
      const exposures = { has: (identity: string) => this.exposed.has(`${id} ${identity}`) };
      const reason = exclusionFrom({ id, active, exposures }, record, task);
      if (reason) {
        excluded.push({ person: id, name, reason, explanation: EXCLUSIONS[reason] });
      } else {
        allowed.push({ person: id, name });
      }
    }

    return {
      pair,
      task: position,
      conclusion_id: record.conclusion_id,
      criterion: record.criterion,
      page: task.page,
      tiebreak: task.tiebreak === true,
      open_slots: unansweredSlots(task),
      lacking: Math.max(0, unansweredSlots(task) - allowed.length),
      allowed,
      excluded,
    };
  }
}

/** Somebody new is allowed every task, so they clear each shortfall that lacks one person. */
export function withOneMoreLabeler(shortfalls: ShortfallView[]): BatchView['one_more_labeler'] {
  const clears = ({ lacking }: ShortfallView) => lacking <= 1;
  const byPair = Object.values(groupBy(shortfalls, ({ pair }) => pair));

  return {
    shortfalls: shortfalls.filter(clears).length,
    pairs: byPair.filter((own) => own.every(clears)).length,
  };
}
