import type { Command } from 'commander';
import type { Calibration, CurvePoint } from '#libs/rubrics';
import { printNote, printResult } from '../../terminal/output.js';
import { defineOnLabels, readLabels } from './inputs.js';
import { describeLeftOut, figure, interval, printWarnings } from './wording.js';

function describeKappa(calibration: Calibration): string[] {
  const { kappa, n: runs, weighted, n_eff: effectiveRuns, reason } = calibration;
  if (kappa === null) {
    return [`κ is undefined on ${runs} runs: ${reason}.`];
  }

  const weighting = weighted ? `, weighted (as good as ${effectiveRuns.toFixed(0)})` : '';
  const alone = calibration.bootstrap_status === calibration.status ? '' : ' (alone: usable)';
  return [
    `κ ${figure(kappa)} on ${runs} runs${weighting}`,
    `  95% bootstrap interval  ${interval(calibration)}${alone}`,
    `  95% Dirichlet interval  ${interval(calibration.dirichlet)}`,
  ];
}

function describeRaters({ rater_kappa, rater_kappa_reason, overlap, rater_pairs }: Calibration) {
  if (rater_kappa === null) {
    return [`The raters' own κ is undefined: ${rater_kappa_reason}.`];
  }

  const pairs = rater_pairs.map(
    ({ raters, kappa, n: runs }) => `  ${raters.join(' and ')}: ${figure(kappa)} on ${runs}`,
  );
  return [
    `The raters' own κ is ${figure(rater_kappa)} on ${overlap} shared runs.`,
    ...(pairs.length > 1 ? pairs : []),
  ];
}

function describeCurve(curve: CurvePoint[]): string[] {
  const width = Math.max(5, ...curve.map(({ label }) => String(label).length));
  const row = (label: string, runs: string, mean: string, counts: string) =>
    `${label.padEnd(width)}  ${runs.padStart(6)}  ${mean.padStart(10)}  ${counts}`;

  return [
    row(
      'Judge',
      'Runs',
      'Human mean',
      `Human labels (${curve.map(({ label }) => label).join(', ')})`,
    ),
    ...curve.map(({ label, n: runs, human_mean: mean, human_counts: counts }) =>
      row(String(label), String(runs), mean === null ? '-' : figure(mean), counts.join(', ')),
    ),
  ];
}

export function defineCalibrate(command: Command): void {
  command.description("compare the judge with people's labels, and record the rubric's status");

  defineOnLabels(command, async (files, options) => {
    const { calibrate, calibrationPath, recordCalibration, STATUS_REASONS } =
      await import('#libs/rubrics');
    const { rubric, human, judge } = await readLabels(files, options);
    const path = calibrationPath(files.rubricPath, rubric);
    const calibration = await recordCalibration(path, calibrate(rubric, human, judge));

    printWarnings(calibration.warnings);
    printResult(calibration, options, ({ status }) =>
      [
        `${calibration.rubric} is ${status}: ${STATUS_REASONS[status]}.`,
        '',
        ...describeKappa(calibration),
        ...describeRaters(calibration),
        describeLeftOut(calibration.left_out),
        '',
        ...describeCurve(calibration.curve),
      ].join('\n'),
    );
    printNote(`Wrote ${path}.`);
  });
}
