import { type Fault, InputError } from '#libs/files';

const MAX_LISTED_FAULTS = 50;

export class Faults {
  count = 0;
  private readonly first: Fault[] = [];

  add(fault: Fault): void {
    this.count += 1;
    if (this.first.length < MAX_LISTED_FAULTS) {
      this.first.push(fault);
    }
  }

  throwIfAny(subject: string): void {
    if (this.count > 0) {
      const amount = this.count === 1 ? '1 fault' : `${this.count} faults`;
      throw new InputError(`${subject} has ${amount}:`, this.first);
    }
  }
}

export function quote(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > 80 ? `${text.slice(0, 80)}…` : text;
}
