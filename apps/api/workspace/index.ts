export * from './at.query.js';
export { Decide } from './decide.handler.js';
export * from './injection.js';
export * from './workspace.service.js';
export * from './right-of-way.js';
