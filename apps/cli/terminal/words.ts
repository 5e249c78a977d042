export { counted, percent } from '#libs/wording';

/** An ISO time in UTC, to the minute. */
export function minute(time: string): string {
  return `${time.slice(0, 16)}Z`;
}

/** A name such as `no_judge_output`, as words. */
export function spaced(name: string): string {
  return name.replaceAll('_', ' ');
}

export function withTier({ criterion, tier }: { criterion: string; tier: string | null }): string {
  return tier ? `${criterion} (${tier})` : criterion;
}

export function presenceOf({ active, away }: { active: boolean; away: boolean }): string {
  if (!active) {
    return 'deactivated';
  }
  return away ? 'away' : 'active';
}
