import {
  Composer,
  type CST,
  type Document,
  isNode,
  isScalar,
  Lexer,
  LineCounter,
  Parser,
  visit,
} from 'yaml';
import { InputError, LimitError } from './input-error.js';
import { MAX_NESTING_LEVELS } from './json/limits.js';
import { isJsonObject, type JsonObject } from './json/parse-object.js';

/** Fields that name something: `007` is not `7`, nor is version `1.10` version `1.1`. */
const NAMING_KEYS = new Set<unknown>(['id', 'version']);

// The parser's stack also holds the document and the value being read.
const MAX_PARSER_STACK = MAX_NESTING_LEVELS + 2;

/** Stops at the nesting limit, before a file of brackets has filled the memory. */
function* tokensOf(text: string, lines: LineCounter, name: string): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);

  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_PARSER_STACK) {
      throw new LimitError(`${name} is nested more than ${MAX_NESTING_LEVELS} levels deep.`);
    }
  }
  yield* parser.end();
}

function keepNamesAsWritten(document: Document): void {
  visit(document, {
    Pair(_, { key, value }) {
      const isName = isScalar(key) && NAMING_KEYS.has(key.value);
      if (isName && isScalar(value) && typeof value.value === 'number') {
        // Programs write the whole number 7 as 7.0.
        const isPlain = value.source?.replace(/\.0$/, '') === String(value.value);
        value.value = isPlain ? value.value : value.source;
      }
    },
  });
}

function refuseCycles(document: Document, name: string): void {
  visit(document, {
    Alias(_, { source }, ancestors) {
      if (ancestors.some((node) => isNode(node) && node.anchor === source)) {
        throw new InputError(`${name} has the alias *${source} inside the value that it names.`);
      }
    },
  });
}

/** A cause that cannot be seen in the file, or that the parser's own message does not name. */
function hintFor(text: string): string {
  if (/:\u00a0|^ *\u00a0/m.test(text)) {
    return ' It has no-break spaces, as text copied from a web page does; use plain spaces.';
  }
  if (/^```/m.test(text)) {
    return ' Remove the ``` lines around it.';
  }
  return /^\s*\/\//m.test(text) ? ' A comment starts with #, not with //.' : '';
}

/** The fields of one YAML or JSON document. `name` is what refusals call it. */
export function parseYaml(source: string, name: string): JsonObject {
  const text = source.replace(/\r\n?/g, '\n');
  const lines = new LineCounter();
  const [document, another] = new Composer({ merge: true }).compose(tokensOf(text, lines, name));
  const refusal = (cause: string) => new InputError(`${name} ${cause}.${hintFor(text)}`);

  const [error] = document?.errors ?? [];
  if (error) {
    const { line, col } = lines.linePos(error.pos[0]);
    throw refusal(`is not valid YAML or JSON: ${error.message} at line ${line}, column ${col}`);
  }
  if (!document) {
    throw refusal('is empty');
  }
  if (another) {
    throw refusal('holds more than one document');
  }

  refuseCycles(document, name);
  keepNamesAsWritten(document);
  const fields: unknown = document.toJS();
  if (!isJsonObject(fields)) {
    throw refusal(fields === null ? 'is empty' : 'must hold fields, such as "name: value"');
  }
  return fields;
}
