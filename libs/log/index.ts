export * from './read-log.js';
export * from './replay.js';
export * from './stores.js';
export * from './tokens.js';
export * from './writer.js';
