export * from './query-fields.js';
export { Reader } from './reader.js';
