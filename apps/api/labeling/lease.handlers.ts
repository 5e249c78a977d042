import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { type CommandOf, conflict, leaseOf, personIn } from '#libs/protocol';
import type { Caller } from '../access/index.js';
import { ACKNOWLEDGED, type Acknowledgment } from '../http/index.js';
import { Presence } from './presence.js';
import type { Heartbeat } from './task.schema.js';

export class ActOnLease extends Command<Acknowledgment> {
  constructor(
    readonly command: CommandOf<'SubmitAnswer' | 'AmendAnswer' | 'DeferTask' | 'Recuse'>,
    readonly caller: Caller,
  ) {
    super();
  }
}

@CommandHandler(ActOnLease)
export class ActOnLeaseHandler implements ICommandHandler<ActOnLease> {
  constructor(private readonly presence: Presence) {}

  execute({ command, caller }: ActOnLease): Promise<Acknowledgment> {
    this.presence.heardFrom(caller.id);
    return this.presence.writerFor(caller.id).submit(command, caller, () => ACKNOWLEDGED);
  }
}

export class RenewLease extends Command<Heartbeat> {
  constructor(
    readonly lease: string,
    readonly person: string,
  ) {
    super();
  }
}

@CommandHandler(RenewLease)
export class RenewLeaseHandler implements ICommandHandler<RenewLease> {
  constructor(private readonly presence: Presence) {}

  execute({ lease, person }: RenewLease): Promise<Heartbeat> {
    return this.presence.writerFor(person).read((state) => {
      const { status } = leaseOf(state, person, lease).attempt;
      if (status !== 'held') {
        throw conflict(`lease_${status}`, `This lease is no longer held: it is ${status}.`);
      }
      this.presence.heardFrom(person);
      return { expires_at: this.presence.leaseExpiry(personIn(state, person)) };
    });
  }
}
