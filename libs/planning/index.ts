export * from './forecast-schema.js';
export * from './forecast.js';
export * from './scope.js';
