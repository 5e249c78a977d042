export * from './chain.js';
export * from './explanations.js';
export * from './read.js';
export * from './timeline.js';
export * from './write.js';
