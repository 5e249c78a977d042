export * from './append-surely.js';
export * from './bulk.js';
export * from './open.js';
export * from './port.js';
export * from './postgres/store.js';
