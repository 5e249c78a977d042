export * from './materials.js';
export * from './read-models.js';
