export type { CaseResult, Outcome } from './cases.js';
export * from './check.js';
export * from './compare.js';
export * from './html.js';
export * from './scores.js';
export { readSuite, type Suite, suiteSchema } from './suite.js';
export * from './text.js';
