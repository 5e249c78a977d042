import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { LabelingEvent } from '#events';
import { type EmptyReason, emptyReason, personIn, type Workspace } from '#libs/protocol';
import type { Caller } from '../access/index.js';
import { Presence } from './presence.js';
import { type Assignment, TaskPages } from './task-pages.js';
import type { Next } from './task.schema.js';

export class ServeNext extends Command<Next> {
  constructor(readonly caller: Caller) {
    super();
  }
}

@CommandHandler(ServeNext)
export class ServeNextHandler implements ICommandHandler<ServeNext> {
  constructor(
    private readonly presence: Presence,
    private readonly pages: TaskPages,
  ) {}

  async execute({ caller }: ServeNext): Promise<Next> {
    const outcome = await this.presence
      .writerFor(caller.id)
      .submit(
        { type: 'ServeNext', person: caller.id, lease: randomUUID() },
        caller,
        (state, event) => this.outcomeFor(state, caller.id, event),
      );
    if (typeof outcome === 'string') {
      this.presence.heardFrom(caller.id);
      return { task: null, reason: outcome };
    }
    return { task: await this.pages.fill(outcome) };
  }

  private outcomeFor(
    state: Workspace,
    id: string,
    event?: LabelingEvent,
  ): Assignment | EmptyReason {
    const person = personIn(state, id);
    // A request repeated under its Idempotency-Key gets its task again, held or not.
    const lease = event?.type === 'TaskServed' ? state.leases.get(event.data.lease) : person.held;
    return lease ? this.pages.assignment(state, lease) : emptyReason(state, person);
  }
}
