export * from './caller.js';
export * from './roles.js';
