import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const APPENDS_PER_WRITE = 8;

export interface Extent {
  startByte: number;
  lengthBytes: number;
}

/** Lines set aside in a private file. It has no name, so not even a killed process leaves it behind. */
export class Spool {
  private sizeBytes = 0;
  private readonly unwritten: Buffer[] = [];

  private constructor(private readonly file: FileHandle) {}

  static async create(): Promise<Spool> {
    const path = join(tmpdir(), `falinks-${randomUUID()}`);
    const file = await open(path, 'ax+', 0o600);
    await unlink(path);
    return new Spool(file);
  }

  /** Each line ends with its line feed. */
  async append(lines: Buffer[]): Promise<Extent> {
    const bytes = Buffer.concat(lines);
    const extent = { startByte: this.sizeBytes, lengthBytes: bytes.length };
    this.sizeBytes += bytes.length;
    if (this.unwritten.push(bytes) >= APPENDS_PER_WRITE) {
      await this.flush();
    }
    return extent;
  }

  /** Comes before any read. */
  flush(): Promise<void> {
    return this.file.appendFile(Buffer.concat(this.unwritten.splice(0)));
  }

  async read({ startByte, lengthBytes }: Extent): Promise<string[]> {
    const { buffer } = await this.file.read(Buffer.alloc(lengthBytes), 0, lengthBytes, startByte);
    return buffer.toString().split('\n').slice(0, -1);
  }

  close(): Promise<void> {
    return this.file.close();
  }
}
