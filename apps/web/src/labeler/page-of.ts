import type { Page, Task } from './page.js';

const PAGES = Object.values(
  import.meta.glob<Page>('./pages/*.tsx', { eager: true, import: 'page' }),
);

export function pageOf({ kind }: Task): Page {
  const page = PAGES.find((each) => each.kind === kind);
  if (!page) {
    throw new Error(`This version of the app has no page for ${kind}.`);
  }
  return page;
}
