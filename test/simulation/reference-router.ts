import type { Recorded, Sample } from '#events';
import { apply } from '../../libs/auditor/auditor.js';
import { Model, type Person, type Task } from '../../libs/auditor/model.js';
import { isOpenTo } from '../../libs/auditor/open-work.js';
import { ANCHOR, INTERPRETATION, shownBy } from '../../libs/auditor/pages.js';
import { isStuck, pairsReserving } from '../../libs/auditor/reservations.js';

/** The routing policy with no index or cache: it weighs every task, over the auditor's facts. */
export class ReferenceRouter {
  private readonly model = new Model();
  private readonly inCreationOrder: Task[] = [];
  /** The longest put off first. */
  private deferred: { person: string; task: Task }[] = [];

  event(event: Recorded, sample?: Sample) {
    apply(this.model, event, sample);

    if (event.type === 'BatchCreated') {
      this.inCreationOrder.push(
        ...this.model.batch(event.data.batch).pairs.flatMap((pair) => pair.tasks),
      );
    } else if (event.type === 'TaskCreated') {
      this.inCreationOrder.push(this.model.task(event.data));
    } else if ('lease' in event.data) {
      const { person } = event.data;
      const task = this.model.task(event.data);

      this.deferred = this.deferred.filter((each) => each.person !== person || each.task !== task);
      if (event.type === 'TaskDeferred') {
        this.deferred.push({ person, task });
      }
      // A task that was finished, and is reopened by a retraction, is fresh to everybody.
      if (task.leases.filter(({ state }) => state === 'answered').length === task.slots) {
        this.deferred = this.deferred.filter((each) => each.task !== task);
      }
    }
  }

  choose(id: string) {
    const person = this.model.person(id);
    const open = this.inCreationOrder.filter((task) => isOpenTo(task, person));
    const servable = open.filter((task) => this.passesGate(person, task));
    const putOff = this.deferred.filter((each) => each.person === id).map(({ task }) => task);
    const leaderOf = (task: Task) =>
      task.page.name === ANCHOR
        ? open.find(
            ({ page, pair }) =>
              page.name === INTERPRETATION && pair.sampled.content === task.pair.sampled.content,
          )
        : undefined;

    for (const group of [1, 2, 3]) {
      const inGroup = servable.filter(({ page }) => page.group === group);
      const fresh = inGroup
        .filter((task) => !putOff.includes(task) && !putOff.includes(leaderOf(task)))
        .sort(
          (first, second) =>
            Number(!first.adjudicates) - Number(!second.adjudicates) ||
            this.newTo(person, first).length - this.newTo(person, second).length,
        )
        .map((task) => leaderOf(task) ?? task);
      const chosen = fresh[0] ?? putOff.find((task) => inGroup.includes(task) && !leaderOf(task));

      if (chosen) {
        return { batch: chosen.pair.batch.id, pair: chosen.pair.position, task: chosen.position };
      }
    }
    return undefined;
  }

  private newTo(person: Person, { page, pair, keys }: Task) {
    return shownBy(page, pair.sampled, keys).filter((each) => !person.exposed.has(each));
  }

  private passesGate(person: Person, task: Task) {
    return this.newTo(person, task)
      .flatMap((conversation) => pairsReserving(this.model, person, conversation))
      .every((pair) => task.adjudicates && isStuck(this.model, pair));
  }
}
