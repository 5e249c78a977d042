const ROUNDING_ERROR = 1e-9;

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** To one decimal. Only none reads as 0.0%, and only all as 100.0%. */
export function percent(share: number): string;
export function percent(share: number | null): string | null;
export function percent(share: number | null): string | null {
  if (share === null) {
    return null;
  }
  const isBetween = share > ROUNDING_ERROR && share < 1 - ROUNDING_ERROR;
  const shown = isBetween ? Math.min(0.999, Math.max(0.001, share)) : share;
  return `${(100 * shown).toFixed(1).replace(/^-(?=0\.0$)/, '')}%`;
}
