export * from './data-folder.js';
export * from './defaults.js';
export * from './settings.js';
