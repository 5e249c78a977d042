import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { sumBy } from 'es-toolkit/math';
import { omit } from 'es-toolkit/object';
import type { RuleSet } from '#events';
import {
  cellProgress,
  initialProgress,
  pageProgress,
  personProgress,
  selectBatches,
  selectDatasets,
  selectPeople,
} from '#projections';
import { selectRules } from './batch-state.js';
import { batchSummary } from './batch-views.js';
import type { BatchesQuery, PeopleQuery, SliceQuery } from './filters.js';
import { Reader } from './reader.js';
import type { BatchSummary, DatasetView, OwnProgress, PersonView } from './schemas.js';

function sliced<Item>(items: Item[], { offset, limit = Infinity }: SliceQuery): Item[] {
  return items.slice(offset, offset + limit);
}

function matches<Value>(value: Value, wanted: Value | undefined): boolean {
  return wanted === undefined || value === wanted;
}

export class ListPeople extends Query<PersonView[]> {
  constructor(readonly filter: PeopleQuery) {
    super();
  }
}

@QueryHandler(ListPeople)
export class ListPeopleHandler implements IQueryHandler<ListPeople> {
  constructor(private readonly reader: Reader) {}

  async execute({ filter }: ListPeople): Promise<PersonView[]> {
    const people = (await this.reader.read(selectPeople)).filter(
      ({ role, active }) => matches(role, filter.role) && matches(active, filter.active),
    );
    return sliced(people, filter).map((person) => omit(person, ['revision']));
  }
}

export class ListDatasets extends Query<DatasetView[]> {
  constructor(readonly filter: SliceQuery) {
    super();
  }
}

@QueryHandler(ListDatasets)
export class ListDatasetsHandler implements IQueryHandler<ListDatasets> {
  constructor(private readonly reader: Reader) {}

  async execute({ filter }: ListDatasets): Promise<DatasetView[]> {
    const datasets = await this.reader.read((snapshot) => selectDatasets(snapshot));
    const imported = datasets.filter(({ rubric }) => rubric === null);
    return sliced(imported, filter).map((each) => omit(each, ['revision', 'records', 'rubric']));
  }
}

export class ListBatches extends Query<BatchSummary[]> {
  constructor(readonly filter: BatchesQuery) {
    super();
  }
}

@QueryHandler(ListBatches)
export class ListBatchesHandler implements IQueryHandler<ListBatches> {
  constructor(private readonly reader: Reader) {}

  execute({ filter }: ListBatches): Promise<BatchSummary[]> {
    return this.reader.read(async (snapshot) => {
      const matching = (await selectBatches(snapshot)).filter(
        ({ status, created }) =>
          matches(status, filter.status) && matches(created.dataset, filter.dataset),
      );
      const batches = sliced(matching, filter);
      const ids = batches.map(({ id }) => id);
      const cellsOf = await cellProgress.select(snapshot, ids);
      const pagesOf = await pageProgress.select(snapshot, ids);

      return batches.map((batch) =>
        batchSummary({ batch, cells: cellsOf(batch.id), pages: pagesOf(batch.id) }),
      );
    });
  }
}

export class GetRules extends Query<RuleSet> {}

@QueryHandler(GetRules)
export class GetRulesHandler implements IQueryHandler<GetRules> {
  constructor(private readonly reader: Reader) {}

  execute(): Promise<RuleSet> {
    return this.reader.read(selectRules);
  }
}

export class GetOwnProgress extends Query<OwnProgress> {
  constructor(readonly person: string) {
    super();
  }
}

@QueryHandler(GetOwnProgress)
export class GetOwnProgressHandler implements IQueryHandler<GetOwnProgress> {
  constructor(private readonly reader: Reader) {}

  execute({ person }: GetOwnProgress): Promise<OwnProgress> {
    return this.reader.read(async (snapshot) => {
      const all = await selectBatches(snapshot);
      const open = all.filter(({ status }) => status === 'open').map(({ id }) => id);
      const own = await personProgress.selectSubject(snapshot, person);
      const pagesOf = await initialProgress.select(snapshot, open);

      const batches = open.map((id) => {
        const { answers, remaining } = initialProgress.sum(pagesOf(id).values());
        return { id, answers: own.get(id)?.answers ?? 0, team_answers: answers, remaining };
      });
      return {
        answers: sumBy(batches, ({ answers }) => answers),
        team_answers: sumBy(batches, ({ team_answers }) => team_answers),
        remaining: sumBy(batches, ({ remaining }) => remaining),
        answers_ever: personProgress.sum(own.values()).answers,
        batches,
      };
    });
  }
}
