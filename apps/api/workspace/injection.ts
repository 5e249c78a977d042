/** Injection tokens for what is made before Nest starts. */
export const SETTINGS = Symbol('settings');
export const LOG = Symbol('log');
