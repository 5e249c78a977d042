import type { Report } from '../schema.js';
import type { Outline } from './blocks.js';
import { detailBlocks } from './detail.js';
import { toMarkdown } from './markdown.js';
import { overviewBlocks } from './overview.js';
import { samplingBlocks } from './sampling.js';
import { disagreementsCsv } from './votes.js';

/** The plotting library is slow to load, so only HTML pays for it. */
export async function outlineHtml(outline: Outline): Promise<string> {
  const { toHtml } = await import('./html.js');
  return toHtml(outline);
}

function reportOutline(report: Report): Outline {
  return {
    title: 'Can this judge be believed?',
    blocks: [...overviewBlocks(report), ...detailBlocks(report), ...samplingBlocks(report)],
  };
}

/** One self-contained page, with no script. */
export function reportHtml(report: Report): Promise<string> {
  return outlineHtml(reportOutline(report));
}

export function reportMarkdown(report: Report): string {
  return toMarkdown(reportOutline(report));
}

/** The disagreements, for a spreadsheet. */
export function reportCsv({ disagreements }: Report): string {
  return disagreementsCsv(disagreements);
}
