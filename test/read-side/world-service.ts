import { openDatabase } from '#libs/database';
import { PostgresEventStore } from '#libs/event-store';
import { scratchFolder } from '../support/files.js';
import { TestService } from '../support/service.js';
import { storeWorld } from './support.js';

const WORKSPACE = 'simulated';

/** The real service, started on a simulated world's log and no read model. */
export async function startServiceOn(world) {
  const dataFolder = scratchFolder();
  const database = await openDatabase({ workspace: WORKSPACE, dataFolder });
  await storeWorld(await PostgresEventStore.open(database), world);
  await database.close();

  return new TestService(dataFolder, { FALINKS_WORKSPACE: WORKSPACE }).start();
}
