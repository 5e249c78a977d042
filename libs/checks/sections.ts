import type { CaseKind, CaseResult } from './cases.js';
import type { CheckResult } from './check.js';

/** The cases that each part of a report is about. */
export function sectionsOf({ cases }: CheckResult) {
  const active = cases.filter(({ outcome }) => outcome !== 'suspended');
  const ofKind = (wanted: CaseKind): CaseResult[] => active.filter(({ kind }) => kind === wanted);

  return {
    reviewed: ofKind('reviewed'),
    calibration: ofKind('calibration'),
    labeled: ofKind('labeled'),
    unlabeled: ofKind('unlabeled'),
    unsteady: active.filter(({ straddles, outcome }) => straddles || outcome === 'unjudged'),
    suspended: cases.filter(({ outcome }) => outcome === 'suspended'),
  };
}
