import type { Database } from './database.js';
import type { Backend } from './pooled-database.js';
import { checkWorkspaceName, createSchemaScript } from './workspace.js';

export interface DatabaseSettings {
  workspace: string;
  /** A Postgres server. Without one, the embedded Postgres runs in `dataFolder`. */
  url?: string;
  dataFolder: string;
}

async function openBackend({ workspace, url, dataFolder }: DatabaseSettings): Promise<Backend> {
  if (url) {
    const { openServer } = await import('./server/backend.js');
    return openServer(workspace, url);
  }

  const { openEmbedded } = await import('./embedded/backend.js');
  return openEmbedded(workspace, dataFolder);
}

export async function openDatabase(settings: DatabaseSettings): Promise<Database> {
  checkWorkspaceName(settings.workspace);

  const { PooledDatabase } = await import('./pooled-database.js');
  const database = new PooledDatabase(settings.workspace, await openBackend(settings));

  try {
    await database.execute(createSchemaScript(settings.workspace));
  } catch (error) {
    await database.close();
    throw error;
  }

  return database;
}
