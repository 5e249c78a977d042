import { type Dataset, matchName } from '#libs/dataset';
import { InputError } from '#libs/files';
import { CRITERION_NAMES } from '#libs/protocol';
import { JUDGED_CRITERIA } from './criteria/index.js';
import type { SampledPair } from './inputs.js';

/** What a run judges. */
export interface Scope {
  criteria: string[];
  includes(criterion: string, conclusionId: string): boolean;
}

function criteriaNamed(names: string[]): string[] {
  const criteria = names.map((name) => matchName(name, JUDGED_CRITERIA) ?? name);
  const unknown = criteria.find((name) => !JUDGED_CRITERIA.includes(name));
  if (unknown !== undefined) {
    const known = JUDGED_CRITERIA.join(', ');
    throw new InputError(`There is no criterion "${unknown}". The criteria are ${known}.`);
  }
  return JUDGED_CRITERIA.filter((name) => criteria.includes(name));
}

export function scopeOf(dataset: Dataset, names?: string[], sample?: SampledPair[]): Scope {
  const criteria = criteriaNamed(
    names ?? sample?.map(({ criterion }) => criterion) ?? JUDGED_CRITERIA,
  );
  if (!sample) {
    return { criteria, includes: () => true };
  }

  const sampledFor = new Map(dataset.conclusions.map(({ id }) => [id, [] as string[]]));
  for (const { conclusion_id, criterion } of sample) {
    const sampled = sampledFor.get(conclusion_id);
    if (!sampled) {
      throw new InputError(
        `The batch sampled conclusion "${conclusion_id}", which the dataset lacks.`,
      );
    }
    sampled.push(criterion);
  }
  return {
    criteria,
    includes(criterion, conclusionId) {
      const sampled = sampledFor.get(conclusionId) ?? [];
      // No batch samples for the other three criteria, so any sampled conclusion counts for them.
      return CRITERION_NAMES.includes(criterion) ? sampled.includes(criterion) : sampled.length > 0;
    },
  };
}
