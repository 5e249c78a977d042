import { MAX_NESTING_LEVELS, MAX_RECORD_CHARACTERS, tooDeep, tooLarge } from './limits.js';

/** Why reading stopped. */
export type Stop = 'closed' | 'member_array' | 'open_string' | 'next_record' | 'end_of_piece';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const LINE_FEED = 0x0a;

/** Collects one JSON object's text across pieces. It only finds the end: JSON.parse judges the rest. */
export class OpenObject {
  text = '';
  /** The text that the last call to `read` took. */
  taken = '';
  maxCharacters = MAX_RECORD_CHARACTERS;
  private level = 0;
  private inString = false;
  private escaped = false;
  private atLineStart = false;
  private expectsValue = true;

  constructor(
    readonly line: number,
    public stopsAtMemberArrays: boolean,
    /** Among one-line records, a brace that opens a line starts the next, even where a value is due. */
    private readonly isAmongLines: boolean,
  ) {}

  read(piece: string, start: number): Stop {
    let stop: Stop | undefined;
    let at = start;
    while (!stop && at < piece.length) {
      if (this.inString) {
        stop = this.passStringCharacter(piece.charCodeAt(at));
      } else {
        stop = this.passStructure(piece.charAt(at));
      }
      at += stop === 'next_record' || stop === 'open_string' ? 0 : 1;
    }

    this.taken = piece.slice(start, at);
    this.text += this.taken;
    if (this.text.length > this.maxCharacters) {
      throw tooLarge(this.line, this.maxCharacters);
    }
    return stop ?? 'end_of_piece';
  }

  private passStringCharacter(code: number): Stop | undefined {
    this.inString = this.escaped || code !== QUOTE;
    this.escaped = !this.escaped && code === BACKSLASH;
    return code === LINE_FEED ? 'open_string' : undefined;
  }

  private passStructure(character: string): Stop | undefined {
    if (character === '{' && this.atLineStart && (this.isAmongLines || !this.expectsValue)) {
      return 'next_record';
    }
    this.atLineStart = character === '\n';
    if (character <= ' ') {
      return undefined;
    }
    this.expectsValue = character === ',' || character === ':' || character === '[';
    this.inString = character === '"';

    if (character === '{' || character === '[') {
      return this.descend(character);
    }
    if (character === '}' || character === ']') {
      this.level -= 1;
    }
    return this.level === 0 ? 'closed' : undefined;
  }

  private descend(bracket: string): Stop | undefined {
    this.level += 1;
    if (this.level > MAX_NESTING_LEVELS) {
      throw tooDeep(this.line);
    }
    const opensMemberArray = bracket === '[' && this.level === 2;
    return opensMemberArray && this.stopsAtMemberArrays ? 'member_array' : undefined;
  }
}
