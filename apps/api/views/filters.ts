import { type Partition, PARTITIONS, type Role, ROLES } from '#events';
import { ALL_CRITERION_NAMES, type BatchStatus, PAGES } from '#libs/protocol';
import { type PairStatus, TASK_STATUSES, type TaskStatus } from '#projections';
import { TextField } from '../http/index.js';
import { ChoiceParameter, FlagParameter, IntegerParameter } from './query-fields.js';
import { batchSummarySchema, PAIR_STATUSES } from './schemas.js';

export const MAX_PAGE_ITEMS = 1_000;

const MAX_ID_CHARACTERS = 512;

function IdParameter(description?: string): PropertyDecorator {
  return TextField(MAX_ID_CHARACTERS, { optional: true, description });
}

/** Of a list that is whole unless it is given a limit. */
export class SliceQuery {
  @IntegerParameter(1) limit?: number;
  @IntegerParameter(0) offset: number = 0;
}

/** Of a list that can be too long to give at once. */
export class PageQuery {
  @IntegerParameter(1, MAX_PAGE_ITEMS) limit: number = MAX_PAGE_ITEMS;
  @IntegerParameter(0) offset: number = 0;
}

export class PeopleQuery extends SliceQuery {
  @ChoiceParameter(ROLES) role?: Role;
  @FlagParameter() active?: boolean;
}

export class BatchesQuery extends SliceQuery {
  @ChoiceParameter(batchSummarySchema.shape.status.options) status?: BatchStatus;
  @IdParameter() dataset?: string;
}

export class TasksQuery extends PageQuery {
  @ChoiceParameter(ALL_CRITERION_NAMES) criterion?: string;
  @ChoiceParameter(PAGES.map(({ kind }) => kind)) page?: string;
  @ChoiceParameter(TASK_STATUSES) status?: TaskStatus;
  @IntegerParameter(1, 3) group?: number;
  @IntegerParameter(0) pair?: number;
  @FlagParameter() tiebreak?: boolean;
  @FlagParameter() shortfall?: boolean;
  @IdParameter('Tasks that this person has been served.') person?: string;
}

export class ExposuresQuery extends PageQuery {
  @IdParameter() person?: string;
  @IdParameter("A conversation's identity.") conversation?: string;
}

export class ResolutionsQuery extends PageQuery {
  @ChoiceParameter(ALL_CRITERION_NAMES) criterion?: string;
  @ChoiceParameter(PARTITIONS) partition?: Partition;
  @ChoiceParameter(PAIR_STATUSES) status?: PairStatus;
  @FlagParameter() resolved?: boolean;
  @IdParameter() stratum?: string;
  @IdParameter() conclusion_id?: string;
}
