import { z } from 'zod';
import { isJsonObject, namingFile, readDocument } from '#libs/files';
import { matchName } from '#libs/dataset';
import { ruleChangesSchema, type RuleChanges } from '#libs/protocol';
import { numberField } from '#libs/rubrics';
import { unreadable } from '../../service/index.js';

/** A value in the spelling that its field asks for. Anything else is left for the field to refuse. */
function respell(value: unknown, field: unknown): unknown {
  if (field instanceof z.ZodOptional) {
    return respell(value, field.unwrap());
  }
  if (field instanceof z.ZodObject && isJsonObject(value)) {
    const members = Object.entries(value);
    return Object.fromEntries(
      members
        .filter(([name, member]) => member !== null || !Object.hasOwn(field.shape, name))
        .map(([name, member]) => [name, respell(member, field.shape[name])]),
    );
  }
  if (field instanceof z.ZodArray) {
    return [value].flat().map((item) => respell(item, field.element));
  }
  if (field instanceof z.ZodEnum) {
    return matchName(value, field.options.map(String)) ?? value;
  }
  return numberField.safeParse(value).data ?? value;
}

const fileSchema = z.preprocess((rules) => respell(rules, ruleChangesSchema), ruleChangesSchema);

/** Reads the rules to change. A rule that is null stays as it is, like one that is left out. */
export function readRules(path: string): Promise<RuleChanges> {
  return namingFile(path, () =>
    readDocument(path, fileSchema).catch((error: Error) => Promise.reject(unreadable(path, error))),
  );
}
