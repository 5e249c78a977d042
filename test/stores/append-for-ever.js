// Appends to the embedded store until it is killed, and prints the ids of what was acknowledged.
import { randomUUID } from 'node:crypto';
import { writeSync } from 'node:fs';

import { openDatabase } from '#libs/database';
import { openEventStore } from '#libs/event-store';

const workspace = 'main';
const database = await openDatabase({ workspace, dataFolder: process.argv[2] });
const store = await openEventStore({ workspace, database });

for (let revision = -1; ; revision += 3) {
  const ids = [randomUUID(), randomUUID(), randomUUID()];
  const records = ids.map((id) => ({ id, type: 'Noted', data: '{}', metadata: '{}' }));

  await store.append('load', revision, records);
  writeSync(1, `${ids.join(' ')}\n`);
}
