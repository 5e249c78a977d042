import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { auditHistory } from '#libs/audit';
import { falinks } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { TestService } from '../support/service.js';

// The fixture is a workspace as the service stored it in format 1: the example dataset, simulated
// labelers and two batches. Never write it again: if this fails, old workspaces no longer open.

const fixture = (name: string) =>
  fileURLToPath(new URL(`../fixtures/format-1/${name}`, import.meta.url));
const expected = JSON.parse(await readFile(fixture('export.json'), 'utf8'));

test('a backup of format 1 opens to the same export, and its history passes the audit', async () => {
  const service = new TestService(scratchFolder(), {});
  const route = `/api/batches/${expected.batch}`;

  try {
    const restored = await falinks([
      'restore',
      fixture('backup.jsonl'),
      '--data',
      service.dataFolder,
    ]);
    expect(restored.code).toBe(0);
    await service.start();

    const exported = await service.operator.get(
      `${route}/export?partial=true&at=${expected.revision}`,
    );
    expect(exported).toMatchObject(expected);

    const history = await service.operator.get(`${route}/history`);
    const { findings } = await auditHistory([Buffer.from(history)], { export: exported });
    expect(findings).toEqual([]);
  } finally {
    await service.stop();
  }
});
