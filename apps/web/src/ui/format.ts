const whole = new Intl.NumberFormat('en');
const moments = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export const formatCount = (count: number): string => whole.format(count);

export const formatTime = (time: string): string => moments.format(new Date(time));

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

export function formatDecimal(value: number | null): string {
  return value === null ? '–' : value.toFixed(2);
}

export function formatShare(share: number | null): string {
  return share === null ? '–' : `${(share * 100).toFixed(1)}%`;
}

/** One of the service's own names, as a person would write it: `non_holdout` is "Non-holdout". */
export function inWords(name: string): string {
  const words = name.replaceAll('non_', 'non-').replaceAll('_', ' ').replaceAll('.', ' · ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}
