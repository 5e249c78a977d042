import type { Queryable } from '#libs/database';
import {
  hasFreeSlot,
  heldSlots,
  pageNamed,
  taskAt,
  type TaskRecord,
  unansweredSlots,
} from '#libs/protocol';
import { type Paging, selectPage } from '../listing.js';
import { Table } from '../table.js';
import type { PairChange, ReadModel } from './model.js';

export const TASK_STATUSES = ['open', 'leased', 'answered', 'withdrawn'] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];

export interface TaskRow {
  batch: string;
  pair: number;
  task: number;
  criterion: string;
  page: string;
  serving_group: number;
  tiebreak: boolean;
  status: TaskStatus;
  slots: number;
  answers: number;
  leased: number;
  shortfall: boolean;
  /** Everybody who has been served it. */
  labelers: string[];
}

const table = new Table<TaskRow>({
  name: 'tasks',
  columns: {
    batch: 'text',
    pair: 'int',
    task: 'int',
    criterion: 'text',
    page: 'text',
    serving_group: 'int',
    tiebreak: 'boolean',
    status: 'text',
    slots: 'int',
    answers: 'int',
    leased: 'int',
    shortfall: 'boolean',
    labelers: 'json',
  },
  key: ['batch', 'pair', 'task'],
  indexes: ["(batch, pair, task) where status in ('open', 'leased')"],
});

/** `leased` means that every slot that lacks an answer is held. */
export function taskStatus(task: TaskRecord): TaskStatus {
  if (task.withdrawn) {
    return 'withdrawn';
  }
  if (unansweredSlots(task) === 0) {
    return 'answered';
  }
  return hasFreeSlot(task) ? 'open' : 'leased';
}

export function answersTo(task: TaskRecord): number {
  return task.attempts.filter(({ status }) => status === 'answered').length;
}

function rowsOf({ batch, pair, record, isNew, touched }: PairChange): TaskRow[] {
  return [...(isNew ? record.tasks.keys() : touched)].map((position) => {
    const task = taskAt(record, position);
    return {
      batch,
      pair,
      task: position,
      criterion: record.criterion,
      page: task.page,
      serving_group: pageNamed(task.page).group,
      tiebreak: task.tiebreak === true,
      status: taskStatus(task),
      slots: task.slots,
      answers: answersTo(task),
      leased: heldSlots(task),
      shortfall: task.shortfall === true,
      labelers: task.attempts.map(({ person }) => person),
    };
  });
}

const CHANGING: (keyof TaskRow)[] = ['status', 'answers', 'leased', 'shortfall', 'labelers'];

export const tasks: ReadModel = {
  tables: [table],
  project: (generation) => ({
    afterChange: (changes) => table.insert(generation, changes.flatMap(rowsOf), CHANGING),
  }),
};

export interface TaskFilter extends Paging {
  criterion?: string;
  page?: string;
  group?: number;
  status?: TaskStatus;
  tiebreak?: boolean;
  shortfall?: boolean;
  person?: string;
  pair?: number;
}

type ListedTask = Omit<TaskRow, 'batch' | 'serving_group'> & { group: number };

export function listTasks(
  database: Queryable,
  batch: string,
  filter: TaskFilter,
): Promise<ListedTask[]> {
  const where = {
    'batch = ?': batch,
    'pair = ?': filter.pair,
    'criterion = ?': filter.criterion,
    'page = ?': filter.page,
    'serving_group = ?': filter.group,
    'status = ?': filter.status,
    'tiebreak = ?': filter.tiebreak,
    'shortfall = ?': filter.shortfall,
    'labelers::jsonb @> to_jsonb(?::text)': filter.person,
  };
  const select = `select pair, task, criterion, page, serving_group as "group", tiebreak, status,
    slots, answers, leased, shortfall, labelers from read_tasks`;
  return selectPage(database, { select, where, order: 'pair, task' }, filter);
}
