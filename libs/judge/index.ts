export * from './inputs.js';
export * from './judge-dataset.js';
export * from './judge-rubric.js';
export { Runner, type RunnerSettings, type Usage } from './model/runner.js';
export { copyPrompts, loadPrompts, type Prompts } from './prompts.js';
export * from './summary.js';
