const typescript = {
  jsc: {
    target: 'es2023',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
  },
};

// CommonJS packages require these ES modules, which Jest cannot do before Node 24.
const requiredEsModules = 'path-to-regexp|content-disposition|cookie';

export default {
  roots: ['apps', 'events', 'libs', 'projections', 'test'],
  testMatch: ['**/*.test.ts'],
  testTimeout: 120_000,
  // Jest would leave one of two cores idle.
  maxWorkers: 2,
  extensionsToTreatAsEsm: ['.ts'],
  testEnvironmentOptions: { customExportConditions: ['source', 'node', 'node-addons'] },
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': ['$1.js', '$1.ts'] },
  transform: {
    '\\.ts$': ['@swc/jest', typescript],
    [`node_modules/(${requiredEsModules})/.+\\.js$`]: [
      '@swc/jest',
      { module: { type: 'commonjs' } },
    ],
  },
  transformIgnorePatterns: [`node_modules/(?!(.*/node_modules/)?(${requiredEsModules})/)`],
};
