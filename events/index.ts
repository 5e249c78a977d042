export * from './envelope.js';
export * from './judge-labels.js';
export * from './labeling.js';
export * from './rule-set.js';
export * from './sample.js';
