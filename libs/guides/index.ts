import { readFile } from 'node:fs/promises';

/** The guide, in Markdown, that a batch pins for a criterion unless its operator gives another. */
export function defaultGuide(criterion: string): Promise<string> {
  return readFile(new URL(`./assets/${criterion}.md`, import.meta.url), 'utf8');
}
