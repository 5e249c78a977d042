import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { type Html, trustedHtml } from '#libs/html';
import { sumOf } from '#libs/statistics';
import type { Estimate, HeatMap, IntervalPanel } from './blocks.js';
import { decimal, percent, points } from './words.js';

const ROW_HEIGHT_PIXELS = 27;
const TICK_FORMATS = {
  share: percent,
  kappa: (tick: number) => decimal(tick, 1),
  difference: points,
};

// The browser's types are not part of this build.
const { document } = parseHTML('<html></html>') as unknown as { document: never };

/** Plot sets all text through the DOM, whose serializer escapes it. */
function svgOf(options: Plot.PlotOptions): Html {
  const style = { fontSize: '12px', background: 'transparent' };
  const plot = Plot.plot({ ...options, document, style }) as unknown as { outerHTML: string };
  return trustedHtml(plot.outerHTML);
}

function domainOf({ scale, estimates }: IntervalPanel): number[] {
  const limits = estimates.flatMap(({ low, high }) => [low ?? 0, high ?? 0]);
  const widest = Math.max(0.1, ...limits.map(Math.abs));
  const domains = {
    share: [0, widest],
    kappa: [Math.min(0, ...limits), 1],
    difference: [-widest, widest],
  };
  return domains[scale];
}

function intervalMarks(estimates: Estimate[], isHoldout: boolean): Plot.Markish[] {
  const own = estimates.filter((each) => each.isHoldout === isHoldout && each.value !== null);
  const color = isHoldout ? 'var(--muted)' : 'var(--accent)';
  const shared = { y: 'row', dy: isHoldout ? 5 : -4, stroke: color };
  return [
    Plot.ruleY(own, { ...shared, x1: 'low', x2: 'high', strokeWidth: isHoldout ? 1 : 2.5 }),
    Plot.dot(own, { ...shared, x: 'value', r: 3.2, fill: isHoldout ? 'var(--paper)' : color }),
  ];
}

export function intervalPlot(panel: IntervalPanel): Html {
  const { title, scale, reference, estimates } = panel;
  const rows = [...new Set(estimates.map(({ row }) => row))];
  return svgOf({
    ariaLabel: title,
    width: 510,
    height: 30 + ROW_HEIGHT_PIXELS * rows.length,
    marginLeft: 130,
    marginTop: 4,
    marginBottom: 26,
    x: {
      domain: domainOf(panel),
      nice: true,
      ticks: 5,
      tickFormat: TICK_FORMATS[scale],
      label: null,
      grid: true,
    },
    y: { type: 'band', domain: rows, label: null, tickSize: 0, tickPadding: 10 },
    marks: [
      reference === undefined ? null : Plot.ruleX([reference], { strokeDasharray: '4 3' }),
      intervalMarks(estimates, true),
      intervalMarks(estimates, false),
    ],
  });
}

/** A cell's shade is its share of the row's weight, so that a rare verdict's errors show too. */
function heatCells({ matrix: { levels, raw, weighted } }: HeatMap) {
  return levels.flatMap((judge, row) => {
    const weights = weighted[row] ?? [];
    return levels.map((human, column) => {
      const weight = weights[column] ?? 0;
      const share = weight && weight / sumOf(weights, Number);
      return { judge, human, weight, share, count: raw[row]?.[column] ?? 0 };
    });
  });
}

export function heatMap(map: HeatMap): Html {
  const cells = heatCells(map);
  const filled = cells.filter(({ count }) => count > 0);
  type Cell = (typeof cells)[number];
  const at = { x: 'human', y: 'judge' };
  const axis = { domain: map.matrix.levels, padding: 0.05 };
  const ticks = {
    tickSize: 0,
    tickFormat: (level: string) => level.replace(/[-_]/, '\n'),
    fontSize: 11,
  };

  return svgOf({
    ariaLabel: map.title,
    width: 350,
    height: 235,
    marginLeft: 92,
    marginRight: 0,
    marginTop: 6,
    marginBottom: 50,
    x: axis,
    y: axis,
    opacity: { type: 'identity' },
    marks: [
      Plot.axisX({ ...ticks, fontSize: 10, label: 'Labelers', labelOffset: 46 }),
      Plot.axisY({ ...ticks, label: 'Judge', labelOffset: 91 }),
      Plot.cell(cells, { ...at, fill: 'var(--panel)' }),
      Plot.cell(filled, {
        ...at,
        fill: ({ judge, human }: Cell) => (judge === human ? 'var(--accent)' : 'var(--bad)'),
        fillOpacity: ({ share }: Cell) => 0.1 + 0.4 * share,
      }),
      Plot.text(filled, { ...at, text: 'count', dy: -6, fontWeight: 600, fontSize: 13 }),
      Plot.text(filled, {
        ...at,
        text: ({ weight }: Cell) => `(${decimal(weight, 1)})`,
        dy: 9,
        fontSize: 10,
      }),
    ],
  });
}
