import { mkdir, open, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';

import { tryLock } from 'fs-native-extensions';

/** The operating system drops this lock when the file is closed or its process dies. */
export async function lockFolder(folder: string): Promise<FileHandle> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const file = await open(join(folder, 'postgres.lock'), 'a', 0o600);

  if (!tryLock(file.fd)) {
    await file.close();
    throw new Error(
      `The data folder ${folder} is in use by another Falinks process. ` +
        'Stop that one, or choose another folder.',
    );
  }

  return file;
}
