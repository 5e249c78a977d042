// These load their libraries on first use, so a verb may import them and still start at once.
export * from './connect.js';
export * from './download.js';
export * from './options.js';
export * from './pages.js';
export * from './pick.js';
export * from './upload.js';
