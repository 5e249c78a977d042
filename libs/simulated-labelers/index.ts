export * from './answers.js';
export { type JudgeLookup, judgeLookup } from './judge-lookup.js';
export { DEFAULT_JUDGE_ERROR, type Simulation } from './opinions.js';
export * from './work.js';
