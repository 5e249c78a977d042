export { Dice } from './dice.js';
export { generateDataset } from './dataset.js';
export { randomScenario, simulate, type Scenario } from './scenario.js';
export { World } from './world.js';
