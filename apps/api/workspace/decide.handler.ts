import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Sender } from '#libs/log';
import type { Command as ProtocolCommand } from '#libs/protocol';
import { ACKNOWLEDGED, type Acknowledgment } from '../http/index.js';
import { WorkspaceService } from './workspace.service.js';

/** A command that needs nothing but the protocol's decision. */
export class Decide extends Command<Acknowledgment> {
  constructor(
    readonly command: ProtocolCommand,
    readonly sender: Sender,
  ) {
    super();
  }
}

@CommandHandler(Decide)
export class DecideHandler implements ICommandHandler<Decide> {
  constructor(private readonly workspace: WorkspaceService) {}

  execute({ command, sender }: Decide): Promise<Acknowledgment> {
    return this.workspace.writer.submit(command, sender, () => ACKNOWLEDGED);
  }
}
