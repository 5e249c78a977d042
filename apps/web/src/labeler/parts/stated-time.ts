const PRECISIONS: { name: string; format: Intl.DateTimeFormatOptions }[] = [
  { name: 'A year', format: { year: 'numeric' } },
  { name: 'A month', format: { year: 'numeric', month: 'long' } },
  { name: 'A day', format: { dateStyle: 'full' } },
];

function readDate(text: string) {
  const precision = /^\d{4}(-\d\d){0,2}$/.test(text) && PRECISIONS[text.split('-').length - 1];
  const date = new Date(text);
  // JavaScript reads 30 February as a day in March.
  if (!precision || Number.isNaN(date.getTime()) || !date.toISOString().startsWith(text)) {
    return null;
  }
  const spelled = date.toLocaleDateString('en-GB', { ...precision.format, timeZone: 'UTC' });
  return { text, precision: precision.name, spelled };
}

/** Reads a stated time back to its author, so that a slip shows before it is sent. */
export function describeTime(time: string): string {
  const dates = time
    .trim()
    .split(/\s+to\s+/)
    .map(readDate);
  const [from, until] = dates;

  if (from && dates.length === 1) {
    return `${from.precision}: ${from.spelled}`;
  }
  if (from && until && dates.length === 2) {
    const isBackwards = from.text.slice(0, until.text.length) > until.text;
    return `A range${isBackwards ? ' that ends before it starts' : ''}: ${from.spelled} to ${until.spelled}`;
  }
  return 'Free text, sent as you wrote it';
}
