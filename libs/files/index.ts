export * from './csv.js';
export * from './documents.js';
export * from './input-error.js';
export * from './text.js';
export { MAX_NESTING_LEVELS, MAX_RECORD_CHARACTERS } from './json/limits.js';
export { isJsonObject, type JsonObject } from './json/parse-object.js';
export type { JsonRecord, RecordOptions, RecordPage } from './json/record-splitter.js';
export * from './json/records.js';
