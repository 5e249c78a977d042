import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { notFound } from '#libs/protocol';
import {
  conversationsOf,
  listExposures,
  listPairs,
  listTasks,
  Materials,
  selectExposures,
  selectPairs,
  selectPeople,
} from '#projections';
import { selectRules, shortfallsOf } from './batch-state.js';
import type { ExposuresQuery, ResolutionsQuery, TasksQuery } from './filters.js';
import { exposureView, namesOf, pairOutcome, resolutionView, taskViews } from './pair-views.js';
import { BatchQuery, Reader } from './reader.js';
import type { ExposureView, PairView, QueuedTask, ResolutionView } from './schemas.js';
import { Roster } from './shortfall-views.js';

export class ListTasks extends BatchQuery<TasksQuery, QueuedTask[]> {}

@QueryHandler(ListTasks)
export class ListTasksHandler implements IQueryHandler<ListTasks> {
  constructor(private readonly reader: Reader) {}

  async execute({ batch, asked }: ListTasks): Promise<QueuedTask[]> {
    const { tasks } = await this.reader.readBatch(batch, async (snapshot) => ({
      tasks: await listTasks(snapshot, batch, asked),
    }));
    return tasks;
  }
}

export class ListExposures extends BatchQuery<ExposuresQuery, ExposureView[]> {}

@QueryHandler(ListExposures)
export class ListExposuresHandler implements IQueryHandler<ListExposures> {
  constructor(
    private readonly reader: Reader,
    private readonly materials: Materials,
  ) {}

  async execute({ batch, asked }: ListExposures): Promise<ExposureView[]> {
    const { dataset, exposures, nameOf } = await this.reader.readBatch(batch, async (snapshot) => ({
      exposures: await listExposures(snapshot, batch, asked),
      nameOf: namesOf(await selectPeople(snapshot)),
    }));

    const identities = exposures.map(({ conversation }) => conversation);
    const identified = await this.materials.identified(dataset, identities);
    return exposures.map((exposure) => exposureView(exposure, nameOf, identified));
  }
}

export class ListResolutions extends BatchQuery<ResolutionsQuery, ResolutionView[]> {}

@QueryHandler(ListResolutions)
export class ListResolutionsHandler implements IQueryHandler<ListResolutions> {
  constructor(
    private readonly reader: Reader,
    private readonly materials: Materials,
  ) {}

  async execute({ batch, asked }: ListResolutions): Promise<ResolutionView[]> {
    const { dataset, pairs, rules } = await this.reader.readBatch(batch, async (snapshot) => ({
      pairs: await listPairs(snapshot, batch, asked),
      rules: await selectRules(snapshot),
    }));

    const ids = pairs.map(({ record }) => record.conclusion_id);
    const conclusions = await this.materials.conclusions(dataset, ids);
    return pairs.map((pair) => resolutionView(pairOutcome(pair, conclusions, rules)));
  }
}

/** Asks for a pair by its position, as written in the path. */
export class GetPair extends BatchQuery<string, PairView> {}

@QueryHandler(GetPair)
export class GetPairHandler implements IQueryHandler<GetPair> {
  constructor(
    private readonly reader: Reader,
    private readonly materials: Materials,
  ) {}

  async execute({ batch, asked }: GetPair): Promise<PairView> {
    const { dataset, stored, exposures, people, rules } = await this.select(batch, asked);
    const { record, pair } = stored;
    const conclusions = await this.materials.conclusions(dataset, [record.conclusion_id]);
    const identified = await this.materials.identified(dataset, conversationsOf(record));

    const nameOf = namesOf(people);
    const roster = new Roster(people);
    roster.expose(exposures);

    return {
      ...pairOutcome(stored, conclusions, rules),
      tasks: taskViews(record, nameOf),
      exposures: exposures.map((exposure) => exposureView(exposure, nameOf, identified)),
      shortfalls: shortfallsOf(record, pair).map((shortfall) => roster.explain(shortfall)),
    };
  }

  private select(batch: string, position: string) {
    return this.reader.readBatch(batch, async (snapshot) => {
      const positions = /^\d{1,9}$/.test(position) ? [Number(position)] : [];
      const [stored] = await selectPairs(snapshot, batch, positions);
      if (!stored) {
        throw notFound('pair', position);
      }

      return {
        stored,
        exposures: await selectExposures(snapshot, conversationsOf(stored.record)),
        people: await selectPeople(snapshot),
        rules: await selectRules(snapshot),
      };
    });
  }
}
