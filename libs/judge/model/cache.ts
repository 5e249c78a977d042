import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Answers that were paid for, one private file each, named by the digest of the request. */
export class AnswerCache {
  constructor(private readonly folder: string) {}

  /** A file that a crash left half written counts as absent. */
  async read(key: string): Promise<unknown> {
    try {
      return JSON.parse(await readFile(this.pathOf(key), 'utf8'));
    } catch (error) {
      if (error instanceof SyntaxError || (error as NodeJS.ErrnoException).code === 'ENOENT') {
        return undefined;
      }
      throw error;
    }
  }

  /** Comes before the request, so that nothing is paid for that cannot be kept. */
  async makeRoom(key: string): Promise<void> {
    await mkdir(dirname(this.pathOf(key)), { recursive: true, mode: 0o700 });
  }

  async write(key: string, answer: unknown): Promise<void> {
    await writeFile(this.pathOf(key), JSON.stringify(answer), { mode: 0o600 });
  }

  private pathOf(key: string): string {
    return join(this.folder, key.slice(0, 2), `${key}.json`);
  }
}
