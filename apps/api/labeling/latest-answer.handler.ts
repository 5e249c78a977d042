import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { amendmentRefusal, personIn } from '#libs/protocol';
import { WorkspaceService } from '../workspace/index.js';
import { TaskPages } from './task-pages.js';
import type { LatestAnswer } from './task.schema.js';

export class GetLatestAnswer extends Query<LatestAnswer> {
  constructor(readonly person: string) {
    super();
  }
}

@QueryHandler(GetLatestAnswer)
export class GetLatestAnswerHandler implements IQueryHandler<GetLatestAnswer> {
  constructor(
    private readonly workspace: WorkspaceService,
    private readonly pages: TaskPages,
  ) {}

  async execute({ person: id }: GetLatestAnswer): Promise<LatestAnswer> {
    const found = await this.workspace.writer.read((state) => {
      const person = personIn(state, id);
      const lease = person.latestAnswer;
      if (!lease) {
        return 'You have not answered a task yet.';
      }
      return (
        amendmentRefusal(person, lease)?.message ?? {
          assignment: this.pages.assignment(state, lease),
          answer: lease.attempt.answer,
        }
      );
    });

    if (typeof found === 'string') {
      return { task: null, answer: null, reason: found };
    }
    return { task: await this.pages.fill(found.assignment), answer: found.answer, reason: null };
  }
}
