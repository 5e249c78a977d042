import type { Calibration } from '#libs/rubrics';
import { printNote } from '../../terminal/output.js';

export function figure(value: number | null): string {
  return value === null ? 'undefined' : value.toFixed(3);
}

export function interval({ low, high }: { low: number | null; high: number | null }): string {
  return `${figure(low)} to ${figure(high)}`;
}

export function describeLeftOut(leftOut: Calibration['left_out']): string {
  const causes = Object.entries(leftOut)
    .filter(([, count]) => count > 0)
    .map(([cause, count]) => `${cause.replaceAll('_', ' ')} ${count}`);
  return `Left out: ${causes.join(', ') || 'nothing'}.`;
}

export function printWarnings(warnings: string[]): void {
  warnings.forEach((warning) => printNote(`Warning: ${warning}`));
}
