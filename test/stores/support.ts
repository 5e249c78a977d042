import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export const freshWorkspace = () => `test_${randomUUID().replaceAll('-', '')}`;

export const describeIf = (condition) => (condition ? describe : describe.skip);

export function newRecord(data = '{}', metadata = '{}') {
  return { id: randomUUID(), type: 'Noted', data, metadata };
}

export function newRecords(count: number) {
  return Array.from({ length: count }, (_, index) => newRecord(`{"index":${index}}`));
}

export function numbered(records, first = 0) {
  return records.map((record, index) => ({ ...record, revision: first + index }));
}

export async function pagesOf(pages) {
  const all = [];
  for await (const page of pages) {
    all.push(page);
  }

  return all;
}

export const allOf = async (pages) => (await pagesOf(pages)).flat();

/** Repeats a check until it stops throwing. */
export async function eventually(check) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await check();
    } catch (error) {
      if (attempt === 1_500) {
        throw error;
      }

      await sleep(20);
    }
  }
}

/** Subscribes in the background, and collects what arrives. */
export function follow(store, stream: string, from = 0) {
  const controller = new AbortController();
  const seen = [];

  const ended = (async () => {
    for await (const page of store.subscribe(stream, from, controller.signal)) {
      page.forEach((record) => seen.push(record));
    }
  })();

  return {
    ended,
    until: (count: number) => eventually(() => expect(seen.length).toBeGreaterThanOrEqual(count)),
    async stop() {
      controller.abort();
      await ended;
      return seen;
    },
  };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');

  return port;
}
