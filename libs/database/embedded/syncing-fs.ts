import fs from 'node:fs';

import type { PGlite, postgresMod } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';

type Module = postgresMod.PostgresMod;

interface NodeFileSystem {
  stream_ops: { fsync?: (stream: { nfd: number; node: { mode: number } }) => number };
}

/** EIO, in Emscripten's numbering. */
const IO_ERROR = 29;

export function syncDescriptor(descriptor: number, isFolder: boolean): void {
  if (!isFolder) {
    fs.fdatasyncSync(descriptor);
  } else if (process.platform !== 'win32') {
    fs.fsyncSync(descriptor);
  }
}

function addFsync(module: Module): void {
  const { NODEFS } = module as unknown as { NODEFS: NodeFileSystem };

  NODEFS.stream_ops.fsync = ({ nfd, node }) => {
    try {
      syncDescriptor(nfd, (node.mode & fs.constants.S_IFMT) === fs.constants.S_IFDIR);
      return 0;
    } catch {
      return IO_ERROR;
    }
  };
}

/** PGlite's own file system takes `fsync` and does nothing, so a power cut would lose commits. */
export class SyncingFS extends NodeFS {
  override async init(database: PGlite, options: Partial<Module>) {
    return super.init(database, { ...options, preRun: [...(options.preRun ?? []), addFsync] });
  }
}
