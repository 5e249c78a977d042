import { readdirSync, readlinkSync } from 'node:fs';
import { describeIf, eventually } from '../stores/support.js';
import { OPERATOR_TOKEN } from '../support/service.js';
import { exportOfWorld } from './support.js';
import {
  complete,
  eventsOf,
  get,
  serveTwoBatches,
  service,
  stuck,
  textAt,
  world,
} from './two-batches.js';

serveTwoBatches();

describe('exports', () => {
  test('the tables and the log give the same bytes, and exporting changes nothing', async () => {
    const path = `/api/batches/${complete}/export`;
    const expected = exportOfWorld(world, complete);
    const before = await get('/api/batches');

    expect(await get(path)).toEqual(expected);
    expect(await get(`${path}?partition=holdout`)).toEqual(
      exportOfWorld(world, complete, { partition: 'holdout' }),
    );
    for (const format of ['json', 'jsonl', 'csv']) {
      expect(await textAt(`${path}?format=${format}&at=${expected.revision}`)).toBe(
        await textAt(`${path}?format=${format}`),
      );
    }
    expect(await get('/api/batches')).toEqual(before);
  });

  test('an unresolved batch needs `partial`, now and in the past', async () => {
    const revision = eventsOf('AnswerSubmitted', complete).at(-40).revision;

    for (const path of [`${stuck}/export`, `${complete}/export?at=${revision}`]) {
      const { status, body } = await service.operator.send('GET', `/api/batches/${path}`);
      expect([status, body.code]).toEqual([409, 'batch_unresolved']);
    }
    expect(await get(`/api/batches/${complete}/export?partial=true&at=${revision}`)).toEqual(
      exportOfWorld(world, complete, { revision }),
    );
  });
});

describeIf(process.platform === 'linux')("an export's copy on disk", () => {
  function openSpools() {
    const folder = `/proc/${service.process.pid}/fd`;
    return readdirSync(folder)
      .map((name) => readlinkSync(`${folder}/${name}`))
      .filter((path) => /falinks-[\da-f-]{36} \(deleted\)$/.test(path));
  }

  test('is freed whether the client reads it, hangs up or asks only for the headers', async () => {
    const url = `${service.url}/api/batches/${complete}/export`;
    const headers = { authorization: `Bearer ${OPERATOR_TOKEN}` };

    await get(`/api/batches/${complete}/export`);
    await get(`/api/batches/${complete}/report`);
    await fetch(url, { headers, method: 'HEAD' });
    for (let afterMs = 1; afterMs < 20; afterMs++) {
      await fetch(url, { headers, signal: AbortSignal.timeout(afterMs) }).catch(() => {});
    }

    await eventually(() => expect(openSpools()).toEqual([]));
    // Node closes a forgotten file when it collects it, and says so.
    expect(service.output).not.toContain('garbage collection');
  });
});
