import type { Fault } from '../input-error.js';
import { MAX_WRAPPER_CHARACTERS } from './limits.js';
import { OpenObject } from './open-object.js';
import { countLineBreaks, type JsonObject, parseObject, syntaxFault } from './parse-object.js';

export interface JsonRecord {
  /** Where the record starts, from 1. */
  line: number;
  value: JsonObject;
  /** The named array that held it, if any. */
  collection: string | null;
}

export interface RecordPage {
  records: JsonRecord[];
  faults: Fault[];
}

export interface RecordOptions {
  /** If the file is one object, its arrays of these names hold the records. */
  collections?: readonly string[];
  /** Tells, from the members before such an array, that the first object is itself a record. */
  isRecord?: (members: JsonObject) => boolean;
  /** Gives the object around those arrays too, with them empty, as a last record. */
  keepsWrapper?: boolean;
}

interface OpenArray {
  line: number;
  name: string | null;
  /** The object around a named array, which goes on after it. */
  wrapper: OpenObject | null;
}

const SEPARATORS = ' \t\r\n,\ufeff';
const MAX_MEMBER_NAME_CHARACTERS = 256;

/** Cuts text into records, whatever holds them, so that one parser reads every form of file. */
export class RecordSplitter {
  /** Inside an array, nothing shows where the record after a broken one starts. */
  hasGivenUp = false;
  private page: RecordPage = { records: [], faults: [] };
  private line = 1;
  private object: OpenObject | null = null;
  private array: OpenArray | null = null;
  private wrapper: OpenObject | null = null;
  private mayBeWrapper: boolean;
  private isSkipping = false;
  /** Whether the last record stood on one line. */
  private isAmongLines = false;
  private endOfLastPiece = '';

  constructor(private readonly options: RecordOptions) {
    this.mayBeWrapper = options.collections !== undefined;
  }

  split(piece: string): RecordPage {
    this.page = { records: [], faults: [] };
    for (let at = 0; at < piece.length && !this.hasGivenUp;) {
      if (this.object) {
        at = this.readObject(this.object, piece, at);
      } else {
        at = this.isSkipping ? this.skip(piece, at) : this.readBetweenRecords(piece, at);
      }
    }
    this.endOfLastPiece = this.textBefore(piece, piece.length);
    return this.page;
  }

  finish(): RecordPage {
    const open = this.object ?? this.array;
    const message = 'broken JSON: the file ends before what opens on this line is closed';
    return { records: [], faults: open ? [{ line: open.line, message }] : [] };
  }

  private readBetweenRecords(piece: string, at: number): number {
    const character = piece.charAt(at);
    if (character === '{') {
      return this.readWholeLine(piece, at) ?? this.openObject(at);
    }

    if (character === '[' && !this.array) {
      this.array = { line: this.line, name: null, wrapper: null };
      this.mayBeWrapper = false;
    } else if (character === ']' && this.array) {
      this.object = this.array.wrapper;
      this.array = null;
      // The wrapper needs the bracket too.
      return this.object ? at : at + 1;
    } else if (character === '\n') {
      this.line += 1;
    } else if (!SEPARATORS.includes(character)) {
      const [found] = piece.slice(at, at + 30).split(/[\r\n]/);
      this.abandonRecord(this.line, `expected a record in braces, found ${JSON.stringify(found)}`);
    }
    return at + 1;
  }

  /** The fast path for JSON Lines. */
  private readWholeLine(piece: string, at: number): number | null {
    const end = this.array || this.mayBeWrapper ? -1 : piece.indexOf('\n', at);
    const text = piece.slice(at, Math.max(at, end)).trimEnd();
    const value = text.endsWith('}') ? parseObject(text, this.line) : null;
    if (!value || value instanceof SyntaxError) {
      return null;
    }
    this.page.records.push({ line: this.line, value, collection: null });
    this.isAmongLines = true;
    return end;
  }

  private openObject(at: number): number {
    this.object = new OpenObject(this.line, this.mayBeWrapper, this.isAmongLines && !this.array);
    this.mayBeWrapper = false;
    return at;
  }

  private readObject(object: OpenObject, piece: string, at: number): number {
    const stop = object.read(piece, at);
    const end = at + object.taken.length;
    this.line += countLineBreaks(object.taken);

    if (stop === 'closed') {
      this.closeObject(object);
    } else if (stop === 'member_array') {
      this.enterCollection(object, this.textBefore(piece, end));
    } else if (stop === 'open_string') {
      this.abandonRecord(this.line, 'a string is not closed before the end of the line');
    } else if (stop === 'next_record') {
      this.abandonRecord(object.line, 'the record is not closed before the next one starts');
    }
    return end;
  }

  private closeObject({ text, line }: OpenObject): void {
    const value = parseObject(text, line);
    if (value instanceof SyntaxError) {
      this.page.faults.push(syntaxFault(value, text, line));
    } else if (this.object !== this.wrapper || this.options.keepsWrapper) {
      this.page.records.push({ line, value, collection: this.array?.name ?? null });
    }
    this.isAmongLines = line === this.line;
    this.object = null;
  }

  private enterCollection(object: OpenObject, textSoFar: string): void {
    const name = /"(\w+)"\s*:\s*\[$/.exec(textSoFar)?.[1];
    if (name === undefined || !this.options.collections?.includes(name)) {
      return;
    }

    const members = object === this.wrapper ? null : parseObject(`${object.text}]}`, object.line);
    if (members instanceof SyntaxError || (members && this.options.isRecord?.(members))) {
      object.stopsAtMemberArrays = false;
      return;
    }
    object.maxCharacters = MAX_WRAPPER_CHARACTERS;
    this.wrapper = object;
    this.array = { line: this.line, name, wrapper: object };
    this.object = null;
  }

  private abandonRecord(line: number, cause: string): void {
    this.page.faults.push({ line, message: `broken JSON: ${cause}` });
    this.hasGivenUp = this.array !== null;
    this.isSkipping = true;
    this.object = null;
  }

  /** Passes over the rest of a broken record, up to a line that opens with a brace. */
  private skip(piece: string, at: number): number {
    if (piece[at] === '{' && this.textBefore(piece, at).endsWith('\n')) {
      this.isSkipping = false;
      return at;
    }
    const lineBreak = piece.indexOf('\n', at);
    this.line += lineBreak === -1 ? 0 : 1;
    return lineBreak === -1 ? piece.length : lineBreak + 1;
  }

  private textBefore(piece: string, end: number): string {
    const text = piece.slice(Math.max(0, end - MAX_MEMBER_NAME_CHARACTERS), end);
    return (this.endOfLastPiece + text).slice(-MAX_MEMBER_NAME_CHARACTERS);
  }
}
