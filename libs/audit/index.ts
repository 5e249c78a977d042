export * from './audit.js';
export * from './in-words.js';
export type * from './report.js';
