export * from './files.js';
export * from './records.js';
export * from './stage.js';
export { isParseableTimestamp } from './timestamps.js';
export { matchName } from './fields.js';
