export * from './api-error.js';
export * from './api.js';
export type { operations, paths } from './api-types.js';
