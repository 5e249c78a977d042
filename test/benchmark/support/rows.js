const figure = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 }).format;

export const count = new Intl.NumberFormat('en').format;

/** One measurement against its baseline. The ratio must be `atLeast` or `atMost` the target. */
export function row(work, { measured, baseline, unit, against, atLeast, atMost, errors = 0 }) {
  const ratio = measured / baseline;
  const isMet = errors === 0 && (atLeast ? ratio >= atLeast : ratio <= atMost);
  const verdict = isMet ? 'met' : 'missed';
  const result = Number.isNaN(ratio) ? 'not measured' : verdict;
  return { work, measured, baseline, unit, against, ratio, atLeast, atMost, errors, result };
}

export function failedRow(work, error) {
  return { work, result: 'failed', error: error.message };
}

function cellsOf({ work, measured, baseline, unit, against, ratio, atLeast, atMost, ...outcome }) {
  if (!Number.isFinite(ratio)) {
    return [work, '', '', '', '', outcome.result];
  }
  return [
    work,
    `${figure(measured)} ${unit}`,
    `${figure(baseline)} ${unit}, ${against}`,
    `${figure(ratio)}×`,
    atLeast ? `≥ ${atLeast}×` : `≤ ${atMost}×`,
    outcome.errors > 0 ? `${outcome.result}: ${outcome.errors} errors` : outcome.result,
  ];
}

function tableOf(rows) {
  const header = ['Work', 'Measured', 'Baseline', 'Ratio', 'Target', 'Result'];
  const body = rows.map(cellsOf);
  const widths = header.map((title, column) =>
    Math.max(title.length, ...body.map((cells) => cells[column].length)),
  );

  return [header, widths.map((width) => '-'.repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

export function asMarkdown(rows) {
  return [...new Set(rows.map(({ backend }) => backend))]
    .map((name) => `### ${name}\n\n${tableOf(rows.filter(({ backend }) => backend === name))}`)
    .join('\n\n');
}
