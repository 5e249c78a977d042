import { isJsonObject, type JsonObject, quote, withSortedKeys } from '#libs/files';

export const MAX_ID_CHARACTERS = 512;

const BOOLEANS = new Map([
  ['true', true],
  ['yes', true],
  ['1', true],
  ['false', false],
  ['no', false],
  ['0', false],
]);

/** What reading one record brings to light besides its known fields. */
export interface Findings {
  fault(field: string, message: string): void;
  extra?: JsonObject;
}

function isBlank(value: unknown): boolean {
  return value == null || (typeof value === 'string' && value.trim() === '');
}

function foldName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

export function matchName<Name extends string>(
  value: unknown,
  names: readonly Name[],
): Name | undefined {
  if (names.includes(value as Name)) {
    return value as Name;
  }
  const folded = typeof value === 'string' ? foldName(value) : null;
  return names.find((name) => foldName(name) === folded);
}

type Key = string | number;

/**
 * Reads the members of one object or list, in the spellings that people use. An absent member is
 * null; so is a wrong one, after its fault is noted. A schema library does this several times slower.
 */
export class Fields {
  constructor(
    private readonly members: JsonObject,
    private readonly findings: Findings,
    private readonly parent?: Fields,
    private readonly key: Key = '',
  ) {}

  raw(key: Key): unknown {
    return this.members[key];
  }

  fault(key: Key, message: string): null {
    this.findings.fault([...this.path(), key].join('.'), message);
    return null;
  }

  require(key: Key): this {
    if (isBlank(this.members[key])) {
      this.fault(key, this.members[key] == null ? 'is missing' : 'is empty');
    }
    return this;
  }

  /** The first of these names that the object uses. */
  alias(names: readonly [string, ...string[]]): string {
    return names.find((name) => this.members[name] != null) ?? names[0];
  }

  text(key: Key): string | null {
    const value = this.members[key] ?? null;
    return value === null || typeof value === 'string' ? value : this.wrongType(key, 'text');
  }

  /** A name or a time, which may be written as a number. */
  label(key: Key): string | null {
    const value = this.members[key];
    if (typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER) {
      return String(value);
    }
    return isBlank(value) ? null : this.text(key);
  }

  id(key: Key): string | null {
    const id = this.label(key);
    return id !== null && id.length > MAX_ID_CHARACTERS
      ? this.fault(key, `is longer than ${MAX_ID_CHARACTERS} characters`)
      : id;
  }

  boolean(key: Key): boolean | null {
    const value = this.members[key];
    if (typeof value === 'boolean' || isBlank(value)) {
      return typeof value === 'boolean' ? value : null;
    }
    const word = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
    return BOOLEANS.get(word.trim().toLowerCase()) ?? this.wrongType(key, 'true or false');
  }

  position(key: Key): number | null {
    const value = this.members[key];
    const position = typeof value === 'string' && /^\s*\d+(\.0+)?\s*$/.test(value) ? +value : value;
    return typeof position === 'number' && Number.isInteger(position) && position >= 0
      ? position
      : this.wrongType(key, 'a whole number from 0');
  }

  verdict<Name extends string>(key: Key, names: readonly Name[]): Name | null {
    const value = this.members[key];
    if (isBlank(value)) {
      return null;
    }
    return (
      matchName(value, names) ??
      this.fault(key, `unknown verdict ${quote(value)}; it is one of ${names.join(', ')}`)
    );
  }

  object(key: Key): Fields | null {
    const value = this.members[key];
    if (value == null) {
      return null;
    }
    return isJsonObject(value)
      ? new Fields(value, this.findings, this, key)
      : this.wrongType(key, 'an object');
  }

  /** A list with an item that cannot be read is null as a whole. */
  list<Item>(key: Key, readItem: (items: Fields, position: number) => Item | null): Item[] | null {
    const value = this.members[key];
    if (!Array.isArray(value)) {
      return value == null ? null : this.wrongType(key, 'a list');
    }
    const fields = new Fields(value as unknown as JsonObject, this.findings, this, key);
    const items = value.map((_, position) => readItem(fields, position));
    return items.includes(null) ? null : (items as Item[]);
  }

  /** Sets aside every member but these, in an order that does not depend on the file's. */
  keepUnknown(known: readonly string[]): void {
    let unknown: string[] | undefined;
    for (const name in this.members) {
      if (!known.includes(name) && this.members[name] !== null) {
        (unknown ??= []).push(name);
      }
    }
    for (const name of unknown?.sort() ?? []) {
      this.extra()[name] = withSortedKeys(this.members[name]);
    }
  }

  // Without a prototype, a field named __proto__ is a field like any other.
  private extra(): JsonObject {
    return this.parent
      ? ((this.parent.extra()[this.key] ??= Object.create(null)) as JsonObject)
      : (this.findings.extra ??= Object.create(null) as JsonObject);
  }

  private path(): Key[] {
    return this.parent ? [...this.parent.path(), this.key] : [];
  }

  private wrongType(key: Key, expected: string): null {
    return this.fault(key, `must be ${expected}, not ${quote(this.members[key])}`);
  }
}
