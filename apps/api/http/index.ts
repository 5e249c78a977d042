export * from './fields.js';
export * from './problem.js';
export * from './responses.js';
export * from './uploads.js';
