import { parse } from 'csv-parse/sync';
import { parseHTML } from 'linkedom';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import Markdown from 'react-markdown';
import { buildReport, reportCsv, reportHtml, reportMarkdown } from '#libs/report';
import { fixture, smallBatch } from './batches.js';

const TEXT = '=1+1 </td><script>go()</script> | ![a](b) [c](d) *e* `f` &amp; \\| <img src=g>';
const hostile = (pair) => ({
  ...pair,
  text: `${TEXT}\n\n# heading`,
  anchor: TEXT,
  page_one: pair.page_one?.map((vote) => ({ ...vote, claims: [TEXT] })),
});
const report = buildReport([
  smallBatch({ pairs: fixture('pairs').map(hostile), name: TEXT, names: { a: TEXT } }),
]);

function expectOnlyText(markup) {
  const { document } = parseHTML(markup);

  expect(document.querySelectorAll('script, img, a, em, code')).toHaveLength(0);
  expect(document.querySelectorAll('h1')).toHaveLength(1);
  expect(document.querySelector('body').textContent).toContain(TEXT);
}

test("users' text stays text in HTML", async () => {
  expectOnlyText(await reportHtml(report));
});

test("a criterion's name stays text in the plots", async () => {
  const renamed = JSON.stringify(smallBatch()).replaceAll('"atomicity"', JSON.stringify(TEXT));
  expectOnlyText(await reportHtml(buildReport([JSON.parse(renamed)])));
});

test("users' text stays text in Markdown, and in its table cell", () => {
  const markdown = reportMarkdown(report);
  const rendered = renderToStaticMarkup(createElement(Markdown, null, markdown));
  expectOnlyText(`<html><body>${rendered}</body></html>`);

  for (const table of markdown.match(/(^\|.*\n)+/gm)) {
    const rows = table.trim().split('\n');
    const widths = rows.map((row) => row.replace(/\\./g, '').split('|').length);
    expect(new Set(widths).size).toBe(1);
  }
});

test("users' text is no formula in CSV", () => {
  const rows = parse(reportCsv(report), { columns: true });

  expect(rows).toHaveLength(report.disagreements.length);
  expect(rows[0].conclusion).toBe(`'${TEXT}\n\n# heading`);
});
