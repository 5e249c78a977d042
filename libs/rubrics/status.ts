import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { z } from 'zod';
import { InputError, namingFile, readDocument } from '#libs/files';
import { KAPPA_FLOOR } from '#libs/statistics';
import { type Calibration, CALIBRATION_STATUSES, type CalibrationStatus } from './calibrate.js';
import { readRubric, type Rubric, rubricDigest, rubricName } from './rubric.js';

export interface RubricStatus {
  rubric: string;
  digest: string;
  status: CalibrationStatus | 'stale' | 'uncalibrated';
  reason: string;
  calibration_file: string;
}

const storedSchema = z.object({
  digest: z.string(),
  status: z.enum(CALIBRATION_STATUSES),
  judge_labels_digest: z.string(),
});

export const STATUS_REASONS: Record<CalibrationStatus, string> = {
  usable: `both lower bounds of κ are at least ${KAPPA_FLOOR}`,
  provisional: `κ is at least ${KAPPA_FLOOR}, but a lower bound is not; label more runs`,
  unusable: `κ is below ${KAPPA_FLOOR} or undefined`,
};

export function calibrationPath(rubricPath: string, { id }: Rubric): string {
  return join(dirname(rubricPath), `${id}.calibration.json`);
}

/** Null if the file is missing or damaged. */
async function readStored(path: string): Promise<z.output<typeof storedSchema> | null> {
  try {
    return existsSync(path) ? await readDocument(path, storedSchema) : null;
  } catch (error) {
    if (error instanceof InputError) {
      return null;
    }
    throw error;
  }
}

/** Replaces the stored calibration, and returns the new one as it was written. */
export async function recordCalibration(path: string, fresh: Calibration): Promise<Calibration> {
  const stored = await readStored(path);
  const warnings = [...fresh.warnings];
  if (stored?.judge_labels_digest === fresh.judge_labels_digest && stored.digest !== fresh.digest) {
    warnings.push(
      "The rubric has changed, but not one of the judge's labels. Unless the judge was run again, " +
        'this calibration is that of the earlier rubric.',
    );
  }

  const calibration = { ...fresh, warnings };
  await writeFile(path, `${JSON.stringify(calibration, null, 2)}\n`);
  return calibration;
}

async function standing(path: string, digest: string): Promise<[RubricStatus['status'], string]> {
  const stored = await readStored(path);
  if (!stored) {
    return ['uncalibrated', `${path} is missing or damaged; run falinks rubric calibrate`];
  }
  return stored.digest === digest
    ? [stored.status, STATUS_REASONS[stored.status]]
    : ['stale', 'the rubric changed after it was calibrated; judge and calibrate it again'];
}

/** Where a rubric stands now, by the calibration that lies beside its file. */
export async function statusOfRubric(rubricPath: string, rubric: Rubric): Promise<RubricStatus> {
  const digest = rubricDigest(rubric);
  const path = calibrationPath(rubricPath, rubric);
  const [status, reason] = await standing(path, digest);
  return { rubric: rubricName(rubric), digest, status, reason, calibration_file: path };
}

/** The same for a rubric's file, or for a decision file that names one under `rubric`. */
export async function statusOfFile(path: string): Promise<RubricStatus> {
  const schema = z.object({ rubric: z.unknown().optional(), scale: z.unknown().optional() });
  const { rubric: named, scale } = await namingFile(path, () => readDocument(path, schema));
  if (scale === undefined && named === undefined) {
    throw new InputError(`${path} has neither a rubric's "scale" nor a decision's "rubric".`);
  }

  // A decision that names a rubric is judged by that rubric, whatever else it holds.
  let rubricPath = path;
  if (typeof named === 'string' && (scale === undefined || /\.(ya?ml|json)$/i.test(named))) {
    rubricPath = isAbsolute(named) ? named : join(dirname(path), named);
  } else if (scale === undefined) {
    throw new InputError(`${path}: "rubric" must be the path of one rubric file.`);
  }
  return statusOfRubric(rubricPath, await readRubric(rubricPath));
}
