export * from './page.js';
export * from './table.js';
export { type Content, type Html, html, trustedHtml } from './template.js';
