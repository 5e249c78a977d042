import { type Content, html, page, table } from '#libs/html';
import { type Block, type Entry, linesOf, type Outline, type Phrase } from './blocks.js';
import { heatMap, intervalPlot } from './plots.js';

const STYLES = `
main { max-width: 68rem; }
td > div + div { margin-top: 0.1rem; }
td { max-width: 28rem; }
details td { max-width: 21rem; }
details h3 { font-size: 0.95rem; color: var(--muted); }
td .muted { font-size: 0.87rem; }
td .good, td .warn, td .bad { white-space: nowrap; }
details > details { margin-left: 1.25rem; }
details > details > summary { font-weight: 400; }
figure { margin: 0; }
figcaption { font-weight: 600; font-size: 0.93rem; }
.plots { display: grid; gap: 1rem 1.5rem; margin: 0.75rem 0; }
.intervals { grid-template-columns: repeat(2, 1fr); }
.heat-maps { grid-template-columns: repeat(3, 1fr); }
.plots svg { width: 100%; }
.legend { margin: 0; font-size: 0.87rem; }
.legend b { color: var(--accent); }
@media screen and (max-width: 44rem) { .plots { grid-template-columns: 1fr; } }
@page { margin: 14mm; }
@media print {
  body { font-size: 9.5pt; }
  table, figcaption { font-size: 8.5pt; line-height: 1.25; }
  td .muted { font-size: 7.3pt; }
  td { max-width: 19rem; }
  details td { max-width: 13rem; }
  h2 { margin-top: 1.4rem; }
  th, td { padding: 0.2rem 0.4rem; }
  summary, caption, h2 + p, .legend { break-after: avoid; }
  summary { list-style: none; }
  details > details { margin-left: 0; }
}
`;

function phraseHtml(phrase: Phrase): Content {
  return typeof phrase === 'string'
    ? phrase
    : html`<span class="${phrase.tone}">${phrase.text}</span>`;
}

function entryHtml(entry: Entry): Content {
  return linesOf(entry).map((line) => html`<div dir="auto">${phraseHtml(line)}</div>`);
}

function figureHtml(title: string, plot: Content): Content {
  return html`<figure>
    <figcaption>${title}</figcaption>
    ${plot}
  </figure>`;
}

function blockHtml(block: Block): Content {
  switch (block.kind) {
    case 'heading':
      return block.level === 2 ? html`<h2>${block.text}</h2>` : html`<h3>${block.text}</h3>`;
    case 'text':
      return html`<p>${phraseHtml(block.text)}</p>`;
    case 'fold':
      return html`<details>
        <summary>${block.summary}</summary>
        ${block.blocks.map(blockHtml)}
      </details>`;
    case 'table':
      return table(
        block.columns.map((column, position) => ({
          ...column,
          cell: (row: Entry[]) => entryHtml(row[position] ?? ''),
        })),
        block.rows,
        block.caption,
      );
    case 'heat_maps':
      return html`<div class="plots heat-maps">
        ${block.maps.map((map) => figureHtml(map.title, heatMap(map)))}
      </div>`;
    case 'intervals':
      return html`<p class="legend muted">
          <b>●</b> non-holdout &emsp; ○ holdout &emsp; Lines are 95% intervals.
        </p>
        <div class="plots intervals">
          ${block.panels.map((panel) => figureHtml(panel.title, intervalPlot(panel)))}
        </div>`;
  }
}

export function toHtml({ title, blocks }: Outline): string {
  const body = html`<h1>${title}</h1>
    ${blocks.map(blockHtml)}`;
  return page({ title, body, styles: STYLES });
}
