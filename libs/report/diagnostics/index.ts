import { z } from 'zod';
import { type Group, type Place, placeSchema } from '../evidence/groups.js';
import { atomicity } from './atomicity.js';
import { decontextuality } from './decontextuality.js';
import type { Diagnostic } from './diagnostic.js';
import { entailment } from './entailment.js';
import { temporal } from './temporal.js';
import { triviality } from './triviality.js';

const diagnosticsByCriterion = new Map<string, Diagnostic<object>>(
  Object.entries({ decontextuality, temporal, atomicity, entailment, triviality }),
);

function rowSchema<Name extends string, Shape extends z.ZodRawShape>(
  criterion: Name,
  { schema }: { schema: z.ZodObject<Shape> },
) {
  return placeSchema.extend({ criterion: z.literal(criterion) }).extend(schema.shape);
}

export const diagnosticsSchema = z
  .array(
    z.union([
      rowSchema('decontextuality', decontextuality),
      rowSchema('temporal', temporal),
      rowSchema('atomicity', atomicity),
      rowSchema('entailment', entailment),
      rowSchema('triviality', triviality),
    ]),
  )
  .meta({ id: 'Diagnostics', description: 'A row for each criterion, partition and tier.' });

export function diagnosticAt({ criterion }: Place): Diagnostic<object> | undefined {
  return diagnosticsByCriterion.get(criterion);
}

export function diagnosticsOf(groups: Group[]): z.infer<typeof diagnosticsSchema> {
  const rows = groups.flatMap((group) => {
    const diagnostic = diagnosticAt(group.place);
    return diagnostic ? { ...group.place, ...diagnostic.measure(group) } : [];
  });
  return rows as z.infer<typeof diagnosticsSchema>;
}
