export * from './agreement.js';
export * from './builder.js';
export * from './fields.js';
export * from './ledger.js';
export * from './responses.js';
export * from './schema.js';
export * from './source.js';
export * from './writer.js';
