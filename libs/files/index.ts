export * from './csv.js';
export * from './documents.js';
export * from './input-error.js';
export * from './text.js';
