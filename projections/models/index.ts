import { cellProgress, initialProgress, pageProgress } from './batch-progress.js';
import { batches } from './batches.js';
import { datasets } from './datasets.js';
import { exposures } from './exposures.js';
import { judgeLabels } from './judge-labels.js';
import type { ReadModel } from './model.js';
import { pairs } from './pairs.js';
import { people } from './people.js';
import { personProgress } from './person-progress.js';
import { ratings } from './ratings.js';
import { rules } from './rules.js';
import { shortfalls } from './shortfalls.js';
import { tasks } from './tasks.js';

export const READ_MODELS: ReadModel[] = [
  people,
  datasets,
  rules,
  batches,
  pairs,
  tasks,
  exposures,
  shortfalls,
  cellProgress,
  pageProgress,
  initialProgress,
  personProgress,
  ratings,
  judgeLabels,
];
