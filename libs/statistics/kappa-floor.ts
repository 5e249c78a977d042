/** The κ that a judge must reach to be usable. */
export const KAPPA_FLOOR = 0.6;

/** Rounding must not cost a κ that lies exactly on the floor its status. */
export function reachesKappaFloor(kappa: number | null): boolean {
  return kappa !== null && kappa >= KAPPA_FLOOR - 1e-12;
}
