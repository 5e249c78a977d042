export { checkNoUnfinishedRestore } from './marker.js';
export * from './restore.js';
export * from './verify.js';
export * from './write.js';
export * from './save.js';
