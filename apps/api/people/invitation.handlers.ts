import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { conflict, personIn } from '#libs/protocol';
import { type Caller, idMadeBy, tokenIssuedBy } from '../access/index.js';
import { WorkspaceService } from '../workspace/index.js';
import type { NewPersonBody } from './people.requests.js';

export interface Credentials {
  id: string;
  token: string;
}

// The token is stored first: it opens nothing until the log says that its person is active.

export class AddPerson extends Command<Credentials> {
  constructor(
    readonly person: NewPersonBody,
    readonly caller: Caller,
  ) {
    super();
  }
}

@CommandHandler(AddPerson)
export class AddPersonHandler implements ICommandHandler<AddPerson> {
  constructor(private readonly workspace: WorkspaceService) {}

  async execute({ person: { name, role }, caller }: AddPerson): Promise<Credentials> {
    const { writer, tokens } = this.workspace;
    const token = tokenIssuedBy(caller);
    const id = idMadeBy(caller, 'p');

    await tokens.issue(id, token);
    await writer.submit(
      { type: 'AddPerson', person: id, name: name.trim(), role },
      caller,
      () => null,
    );
    return { id, token };
  }
}

export class ReplaceToken extends Command<Credentials> {
  constructor(
    readonly person: string,
    readonly reactivate: boolean,
    readonly caller: Caller,
  ) {
    super();
  }
}

@CommandHandler(ReplaceToken)
export class ReplaceTokenHandler implements ICommandHandler<ReplaceToken> {
  constructor(private readonly workspace: WorkspaceService) {}

  async execute({ person: id, reactivate, caller }: ReplaceToken): Promise<Credentials> {
    const { writer, tokens } = this.workspace;
    await writer.read((state) => {
      const { active, name } = personIn(state, id);
      if (!active && !reactivate) {
        throw conflict('deactivated', `${name} has been deactivated. Reactivate them instead.`);
      }
    });

    const token = tokenIssuedBy(caller);
    await tokens.issue(id, token);
    // Either way this fails if another replica became the writer meanwhile.
    await (reactivate
      ? writer.submit({ type: 'ReactivatePerson', person: id }, caller, () => null)
      : writer.read(() => null));
    return { id, token };
  }
}
