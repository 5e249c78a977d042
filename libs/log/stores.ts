import { type Database, type Lock, openDatabase } from '#libs/database';
import { type EventStore, openEventStore } from '#libs/event-store';
import type { Settings } from '#libs/settings';

/** A workspace's two stores, which may be one Postgres. */
export class Stores {
  private constructor(
    readonly database: Database,
    readonly events: EventStore,
  ) {}

  static async open(settings: Settings): Promise<Stores> {
    const { workspace, databaseUrl, eventStoreUrl, dataFolder } = settings;
    const database = await openDatabase({ workspace, url: databaseUrl, dataFolder });
    try {
      return new Stores(database, await openEventStore({ workspace, database, eventStoreUrl }));
    } catch (error) {
      await database.close();
      throw error;
    }
  }

  /** The lock by which replicas elect their writer, or null while another one holds it. */
  tryWriterLock(): Promise<Lock | null> {
    return this.database.tryLock('writer');
  }

  async close(): Promise<void> {
    await this.events.close();
    await this.database.close();
  }
}
