export * from './database.js';
export * from './open.js';
export { checkWorkspaceName } from './workspace.js';
