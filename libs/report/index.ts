export { buildReport, calibrationRates } from './build.js';
export { compareRun } from './compare/compare.js';
export { comparisonHtml, comparisonMarkdown, comparisonSummary } from './compare/outline.js';
export { type Comparison, comparisonSchema } from './compare/schema.js';
export type { ReportOptions } from './evidence/gather.js';
export { type RatesRow, ratesRowSchema } from './measures/rates.js';
export { reportCsv, reportHtml, reportMarkdown } from './render/formats.js';
export { reportSummary } from './render/summary.js';
export { type Report, reportSchema } from './schema.js';
