import { checkWorkspaceName, type Database } from '#libs/database';

import type { EventStore } from './port.js';
import { PostgresEventStore } from './postgres/store.js';

export interface EventStoreSettings {
  workspace: string;
  /** Holds the events unless `eventStoreUrl` is given. Closing the store leaves it open. */
  database: Database;
  eventStoreUrl?: string;
}

export async function openEventStore(settings: EventStoreSettings): Promise<EventStore> {
  const { workspace, database, eventStoreUrl } = settings;
  checkWorkspaceName(workspace);

  if (!eventStoreUrl) {
    return PostgresEventStore.open(database);
  }

  const { EventStoreDbStore } = await import('./eventstoredb/store.js');
  return EventStoreDbStore.open(workspace, eventStoreUrl);
}
