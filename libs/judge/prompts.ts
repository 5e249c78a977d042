import { constants, existsSync } from 'node:fs';
import { copyFile, mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError, readTextFile } from '#libs/files';
import { digestOf } from '#libs/protocol';

const BUILT_IN_FOLDER = fileURLToPath(new URL('assets', import.meta.url));

export const PROMPT_NAMES = [
  'preamble',
  'decontextuality-interpret',
  'decontextuality-adjudicate',
  'temporal-anchor',
  'temporal-adjudicate',
  'atomicity',
  'entailment',
  'triviality',
  'economy-segments',
  'coverage-key',
  'coverage-check',
  'redundancy',
] as const;

export type PromptName = (typeof PROMPT_NAMES)[number];
export type Prompts = Record<PromptName, string>;

const FILE_NAMES = PROMPT_NAMES.map((name) => `${name}.txt`);

/** A misspelled file would otherwise leave the built-in prompt in force without a word. */
async function promptFilesIn(folder: string): Promise<string[]> {
  const files = (await readdir(folder)).filter((file) => /^[^.].*\.(txt|md)$/i.test(file));
  const stray = files.find((file) => !FILE_NAMES.includes(file) && !/^readme\./i.test(file));
  if (stray || !files.some((file) => FILE_NAMES.includes(file))) {
    const cause = stray ? `${join(folder, stray)} is not a prompt` : `${folder} holds no prompt`;
    throw new InputError(`${cause}. The prompts are ${FILE_NAMES.join(', ')}.`);
  }
  return files;
}

/** The built-in prompts, each replaced by the file of its name in the folder, if there is one. */
export async function loadPrompts(folder = BUILT_IN_FOLDER): Promise<Prompts> {
  const files = await promptFilesIn(folder);
  const entries = PROMPT_NAMES.map(async (name) => {
    const path = join(files.includes(`${name}.txt`) ? folder : BUILT_IN_FOLDER, `${name}.txt`);
    const text = (await readTextFile(path)).replaceAll('\r\n', '\n').trim();
    if (text === '') {
      throw new InputError(`${path} is empty.`);
    }
    return [name, text] as const;
  });
  return Object.fromEntries(await Promise.all(entries)) as Prompts;
}

export function promptsDigest(prompts: Prompts, names: PromptName[]): string {
  const used = PROMPT_NAMES.filter((name) => name === 'preamble' || names.includes(name));
  return digestOf(used.map((name) => [name, prompts[name]]));
}

/** Copies the built-in prompts for editing, and never over a file that is there. */
export async function copyPrompts(folder: string): Promise<string[]> {
  await mkdir(folder, { recursive: true });
  const absent = FILE_NAMES.filter((file) => !existsSync(join(folder, file)));
  for (const file of absent) {
    await copyFile(join(BUILT_IN_FOLDER, file), join(folder, file), constants.COPYFILE_EXCL);
  }
  return absent;
}
