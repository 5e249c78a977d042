import {
  Command,
  CommandHandler,
  type ICommandHandler,
  type IQueryHandler,
  Query,
  QueryHandler,
} from '@nestjs/cqrs';
import { faultsOf } from '#libs/files';
import type { Sender } from '#libs/log';
import { ruleChangesSchema } from '#libs/protocol';
import { Problem } from '../http/index.js';
import { Reprojector } from './reprojector.js';
import type { Progress, Reprojection, ReprojectionBody } from './schemas.js';

const MAX_FAULTS = 50;

export class Reproject extends Command<Reprojection> {
  constructor(
    readonly body: ReprojectionBody,
    readonly sender: Sender,
  ) {
    super();
  }
}

@CommandHandler(Reproject)
export class ReprojectHandler implements ICommandHandler<Reproject> {
  constructor(private readonly reprojector: Reprojector) {}

  async execute({ body: { rules, apply }, sender }: Reproject): Promise<Reprojection> {
    const parsed = ruleChangesSchema.safeParse(rules ?? {});
    if (!parsed.success) {
      const faults = faultsOf(parsed.error).slice(0, MAX_FAULTS);
      throw new Problem(400, 'invalid_rules', 'The rules are not valid.', faults);
    }
    return this.reprojector.run({ changes: parsed.data, apply, sender });
  }
}

export class GetReprojectionProgress extends Query<Progress> {}

@QueryHandler(GetReprojectionProgress)
export class GetReprojectionProgressHandler implements IQueryHandler<GetReprojectionProgress> {
  constructor(private readonly reprojector: Reprojector) {}

  execute(): Promise<Progress> {
    return Promise.resolve(this.reprojector.progress);
  }
}
