import { statSync } from 'node:fs';

/** A mistyped path is still a path: its error is about the file, not about a service. */
export function isFile(source: string): boolean {
  const found = statSync(source, { throwIfNoEntry: false });
  return found ? !found.isDirectory() : /\.(jsonl?|[ct]sv|txt|xlsx?)$/i.test(source);
}
