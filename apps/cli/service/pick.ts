import type { Api, Schemas } from '#libs/client';
import { printNote } from '../terminal/output.js';
import { everyRow } from './pages.js';

interface Named {
  id: string;
  name: string | null;
}

const MAX_CHOICES_SHOWN = 10;
const MIN_PREFIX_CHARACTERS = 4;

const folded = (text: string): string =>
  text.normalize('NFC').trim().replace(/\s+/g, ' ').toUpperCase().toLowerCase();

export function isSameName(first: string, second: string): boolean {
  return folded(first) === folded(second);
}

export function nameAndId({ id, name }: Named): string {
  return name ? `${name} (${id})` : id;
}

/** Finds by id, else by name (as typed, then in any case), else by the start of an id. */
export function findNamed<Item extends Named>(items: Item[], words: string, noun: string): Item {
  const tests: ((item: Item) => boolean)[] = [
    ({ id }) => id === words,
    ({ name }) => name === words,
    ({ name }) => name !== null && isSameName(name, words),
    ({ id }) => words.length >= MIN_PREFIX_CHARACTERS && id.startsWith(words),
  ];
  const matches = tests.map((test) => items.filter(test)).find(({ length }) => length > 0) ?? [];
  const [only, another] = matches;
  if (only && !another) {
    return only;
  }

  const choices = (only ? matches : items).slice(-MAX_CHOICES_SHOWN).map(nameAndId).join(', ');
  throw new Error(
    only
      ? `"${words}" fits more than one ${noun}. Give its id: ${choices}.`
      : `No ${noun} has the name or id "${words}".${choices && ` The latest are: ${choices}.`}`,
  );
}

function latestOf<Item extends Named>(items: Item[], noun: string, remedy: string): Item {
  const latest = items.at(-1);
  if (!latest) {
    throw new Error(`There is no ${noun} yet. ${remedy}`);
  }
  printNote(`Using the ${items.length === 1 ? 'only' : 'latest'} ${noun}, ${nameAndId(latest)}.`);
  return latest;
}

export function listBatches(api: Api): Promise<Schemas['BatchSummary'][]> {
  return everyRow((query) => api.get('/api/batches', { params: { query } }));
}

export function listDatasets(api: Api): Promise<Schemas['Dataset'][]> {
  return everyRow((query) => api.get('/api/datasets', { params: { query } }));
}

export function listPeople(api: Api): Promise<Schemas['Person'][]> {
  return everyRow((query) => api.get('/api/people', { params: { query } }));
}

/** The batch with this id or name. Without one it takes the latest, and says so. */
export async function pickBatch(api: Api, words?: string): Promise<Schemas['BatchSummary']> {
  const batches = await listBatches(api);
  return words === undefined
    ? latestOf(batches, 'batch', 'Start one with "falinks batch create".')
    : findNamed(batches, words, 'batch');
}

export async function pickDataset(api: Api, words?: string): Promise<Schemas['Dataset']> {
  const datasets = await listDatasets(api);
  return words === undefined
    ? latestOf(datasets, 'dataset', 'Add one with "falinks import".')
    : findNamed(datasets, words, 'dataset');
}

export async function pickPerson(api: Api, words: string): Promise<Schemas['Person']> {
  return findNamed(await listPeople(api), words, 'person');
}
