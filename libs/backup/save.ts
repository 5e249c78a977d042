import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { NO_STREAM } from '#libs/event-store';
import { writeWholeFile } from '#libs/files';
import { type BackupSummary, verifyBackup } from './verify.js';

/** The file takes its name, and replaces an older backup, only once it reads back sound. */
export async function saveBackup(
  path: string,
  pieces: AsyncIterable<string | Uint8Array>,
): Promise<BackupSummary> {
  const draft = `${path}.${randomUUID()}.unverified`;

  try {
    await writeWholeFile(draft, pieces);
    const summary = await verifyBackup(createReadStream(draft));
    if (summary.revision === NO_STREAM) {
      throw new Error('This workspace is empty. Check --data and FALINKS_WORKSPACE.');
    }

    await rename(draft, path);
    return summary;
  } finally {
    await rm(draft, { force: true });
  }
}
