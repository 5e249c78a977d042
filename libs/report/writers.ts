import { comparisonHtml, comparisonMarkdown } from './compare/outline.js';
import { reportCsv, reportHtml, reportMarkdown } from './render/formats.js';

function toJson(result: object): string {
  return `${JSON.stringify(result, null, 2)}\n`;
}

/** By file format, which is also the file's extension. */
export const REPORT_WRITERS = {
  json: toJson,
  html: reportHtml,
  md: reportMarkdown,
  csv: reportCsv,
};
export const COMPARISON_WRITERS = { json: toJson, html: comparisonHtml, md: comparisonMarkdown };
