/** The classes that pages share are `good`, `warn`, `bad`, `muted`, `card` and `number`. */
export const BASE_STYLES = `
:root {
  color-scheme: light;
  --paper: #ffffff; --panel: #f5f6f8; --ink: #1b1f27; --muted: #59616f; --line: #d8dce3;
  --accent: #2456c4; --good: #146c3a; --warn: #8a5300; --bad: #b3261e;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    color-scheme: dark;
    --paper: #14171c; --panel: #1e232b; --ink: #e7eaf0; --muted: #a3abb9; --line: #363d49;
    --accent: #8fb2ff; --good: #6fd39a; --warn: #f0bd62; --bad: #ff9a90;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 62rem; margin: 0 auto; padding: 2rem 1.25rem 4rem; overflow-wrap: break-word; }
h1, h2, h3 { line-height: 1.25; break-after: avoid; }
h1 { font-size: 1.75rem; margin: 0 0 0.5rem; }
h2 { font-size: 1.25rem; margin: 2.25rem 0 0.5rem; }
h3 { font-size: 1.05rem; margin: 1.5rem 0 0.5rem; }
a { color: var(--accent); }
code { font: 0.9em ui-monospace, monospace; }
svg { max-width: 100%; height: auto; }
summary { cursor: pointer; font-weight: 600; }
details { margin: 0.75rem 0; }
.scroll { overflow-x: auto; margin: 0.75rem 0; }
table { border-collapse: collapse; width: 100%; font-size: 0.93rem; }
caption { text-align: left; color: var(--muted); padding-bottom: 0.25rem; }
th, td { padding: 0.35rem 0.75rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th { color: var(--muted); font-weight: 600; }
td { max-width: 32rem; }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.card { background: var(--panel); border: 1px solid var(--line); border-radius: 0.5rem; padding: 0.75rem 1rem; margin: 1rem 0; }
.muted { color: var(--muted); }
.good, .warn, .bad { font-weight: 600; }
.good { color: var(--good); }
.warn { color: var(--warn); }
.bad { color: var(--bad); }
@media print {
  body { font-size: 10.5pt; print-color-adjust: exact; }
  main { max-width: none; padding: 0; }
  .scroll { overflow: visible; }
  tr, svg, figure, .card { break-inside: avoid; }
  details::details-content { content-visibility: visible; }
}
`;
