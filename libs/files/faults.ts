import { type Fault, InputError } from './input-error.js';

export const MAX_LISTED_FAULTS = 50;

/** Counts every fault, and keeps those that stand first in the file. */
export class Faults {
  count = 0;
  private first: Fault[] = [];

  add(fault: Fault): void {
    this.count += 1;
    this.first.push(fault);
    if (this.first.length > 2 * MAX_LISTED_FAULTS) {
      this.trim();
    }
  }

  throwIfAny(subject: string): void {
    if (this.count === 0) {
      return;
    }
    this.trim();
    const amount = this.count === 1 ? '1 fault' : `${this.count} faults`;
    const listed =
      this.count > this.first.length ? `; these are the first ${this.first.length}` : '';
    throw new InputError(`${subject} has ${amount}${listed}:`, this.first);
  }

  private trim(): void {
    this.first.sort((left, right) => (left.line ?? 0) - (right.line ?? 0));
    this.first = this.first.slice(0, MAX_LISTED_FAULTS);
  }
}

/** A value as a message shows it. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > 80 ? `${text.slice(0, 80)}…` : text;
}
