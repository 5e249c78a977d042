import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { falinks } from '../support/cli.js';
import { spreadDataset } from '../support/datasets.js';
import { scratchFolder } from '../support/files.js';
import { openBatch, takeTurns } from '../support/labeling.js';
import { callerOf, OPERATOR_TOKEN, startTestService, TestService } from '../support/service.js';

let service, operator, operations;

beforeAll(async () => {
  service = await startTestService({
    FALINKS_LOG_LEVEL: 'debug',
    FALINKS_MAX_UPLOAD_MB: '1',
    FALINKS_ALLOWED_ORIGINS: 'https://labels.example',
  });
  operator = service.operator;
  const { paths } = await callerOf(service, null).get('/openapi.json');
  operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      method: method.toUpperCase(),
      path,
      ...operation,
    })),
  );
});
afterAll(() => service.stop());

async function routesOpenTo(caller) {
  const open = [];
  for (const { method, path } of operations) {
    const { status } = await caller.send(method, path.replace(/\{\w+\}/g, '0'));
    if (status !== 401 && status !== 403) {
      open.push(`${method} ${path}`);
    }
  }
  return open.sort();
}

test('without a token, only health is open', async () => {
  expect(await routesOpenTo(callerOf(service, null))).toEqual(['GET /health']);
  for (const path of ['/api/unknown', '/%61pi/people', '/api']) {
    expect((await callerOf(service, null).send('GET', path)).status).toBe(401);
  }
});

test("a labeler's token opens their tasks, guide and progress, and nothing else", async () => {
  expect(await routesOpenTo(await service.addPerson('Labeler'))).toEqual([
    'GET /api/batches/{id}/guides',
    'GET /api/me',
    'GET /api/me/latest-answer',
    'GET /api/me/progress',
    'GET /health',
    'POST /api/leases/{lease}/amend',
    'POST /api/leases/{lease}/answer',
    'POST /api/leases/{lease}/heartbeat',
    'POST /api/leases/{lease}/later',
    'POST /api/leases/{lease}/recuse',
    'POST /api/queue/next',
  ]);
});

test('an auditor changes nothing, and an operator takes no task', async () => {
  const open = await routesOpenTo(await service.addPerson('Auditor', 'auditor'));

  // A comparison takes a file, and so is a POST, but it only reads.
  expect(open.filter((route) => route.startsWith('POST') && !route.endsWith('/compare'))).toEqual(
    [],
  );
  expect(open).toContain('GET /api/batches/{id}/history');
  expect((await operator.send('POST', '/api/queue/next')).status).toBe(403);
});

test('OpenAPI gives every operation a summary, a schema for its answer, and the problem document', () => {
  for (const { path, summary, responses } of operations) {
    const contents = Object.values((responses[200] ?? responses[201])?.content ?? {});
    const described =
      contents.length > 0 && contents.every(({ schema }) => Object.keys(schema).length > 0);
    expect([path, Boolean(summary), described, 'default' in responses]).toEqual([
      path,
      true,
      true,
      true,
    ]);
  }
});

test.each([
  ['/api/batches/{id}/export', ['application/x-ndjson', 'text/csv']],
  ['/api/batches/{id}/report', ['text/html', 'text/markdown', 'text/csv']],
  ['/api/report', ['text/html', 'text/markdown', 'text/csv']],
  ['/api/batches/{id}/compare', ['text/html', 'text/markdown']],
])('OpenAPI gives every media type of %s', (path, others) => {
  const { content } = operations.find((each) => each.path === path).responses[200];

  expect(Object.keys(content)).toEqual(['application/json', ...others]);
  expect(others.map((type) => content[type].schema.type)).toEqual(others.map(() => 'string'));
});

test("a list's link to its next page is described, and another origin may read it", async () => {
  const origin = 'https://labels.example';
  const { headers } = await operator.send('GET', '/api/batches', undefined, { origin });
  const lists = operations.filter(({ responses }) => responses[200]?.headers?.Link);

  expect(headers.get('access-control-expose-headers')).toBe('Link');
  expect(
    lists
      .map(({ path }) => path.split('/').at(-1))
      .sort()
      .join(' '),
  ).toBe('batches datasets exposures people resolutions shortfalls tasks');
});

test('a token ends with its replacement or a deactivation, and comes back as a new one', async () => {
  const person = await service.addPerson('Mover');
  const statusOf = async ({ token }) =>
    (await callerOf(service, token).send('GET', '/api/me')).status;

  const replaced = await operator.post(`/api/people/${person.id}/token`);
  expect([await statusOf(person), await statusOf(replaced)]).toEqual([401, 200]);
  await operator.post(`/api/people/${person.id}/deactivate`);
  expect(await statusOf(replaced)).toBe(401);
  const returned = await operator.post(`/api/people/${person.id}/reactivate`);
  expect([await statusOf(replaced), await statusOf(returned)]).toEqual([401, 200]);
});

test.each(
  [
    ['{"name": ', 400, 'malformed_json'],
    ['[]', 400, 'invalid_request'],
    [`{"name":${'['.repeat(100_000)}${']'.repeat(100_000)}}`, 400, 'too_deep'],
    [JSON.stringify({ name: 'x'.repeat(600_000) }), 413, 'too_large'],
  ].map(([body, status, code]) => ({ body, status, code })),
)('a body is refused as $code', async ({ body, status, code }) => {
  expect((await operator.send('POST', '/api/people', body)).body).toMatchObject({ status, code });
});

test('a file past the upload limit, and a broken address, get problem documents', async () => {
  expect((await operator.send('POST', '/api/datasets', ' '.repeat(1_100_000))).body.code).toBe(
    'too_large',
  );
  expect((await operator.send('GET', '/api/batches/%E0%A4%A')).body).toMatchObject({
    status: 400,
    code: 'bad_request',
  });
});

test('only the origins that a setting names are allowed', async () => {
  async function allowed(origin) {
    const headers = { origin, 'access-control-request-method': 'POST' };
    const response = await callerOf(service, null).send(
      'OPTIONS',
      '/api/queue/next',
      undefined,
      headers,
    );
    return response.headers.get('access-control-allow-origin');
  }

  expect(await allowed('https://labels.example')).toBe('https://labels.example');
  expect(await allowed('https://elsewhere.example')).toBeNull();
});

test('no token is stored or logged, and no conversation is logged', async () => {
  const labelers = await service.addLabelers(2);
  await openBatch(service, spreadDataset(6, 1), {});
  await takeTurns(labelers);

  const logged = service.output
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));
  expect(logged).toContainEqual(
    expect.objectContaining({ route: '/api/leases/:lease/answer', status: 200 }),
  );
  expect(service.output).not.toMatch(
    new RegExp(`${labelers[0].token}|${OPERATOR_TOKEN}|Opening of`),
  );

  const entries = await readdir(service.dataFolder, { recursive: true, withFileTypes: true });
  const holders = { id: 0, token: 0 };
  for (const entry of entries.filter((each) => each.isFile())) {
    const bytes = await readFile(join(entry.parentPath, entry.name));
    holders.id += Number(bytes.includes(labelers[0].id));
    holders.token += Number(bytes.includes(labelers[0].token));
  }
  expect(holders.id).toBeGreaterThan(0);
  expect(holders.token).toBe(0);
});

test('a second service on the same data folder is refused', async () => {
  const { code, stderr } = await falinks(['serve', '--port', '0', '--data', service.dataFolder]);

  expect([code, stderr]).toEqual([3, expect.stringContaining(service.dataFolder)]);
});

test('guessing tokens is cut off, but not those who were signed in', async () => {
  const statuses = new Set();
  for (let guess = 0; guess <= 100; guess++) {
    statuses.add((await callerOf(service, `guess-${guess}`).send('GET', '/api/me')).status);
  }

  expect([...statuses]).toEqual([401, 429]);
  expect((await operator.get('/api/me')).role).toBe('operator');
});

test.each([
  [{ FALINKS_LEASE_MINUTES: 'soon' }, [], 'FALINKS_LEASE_MINUTES'],
  [{ DATABASE_URL: 'mysql://me:hunter2@127.0.0.1/db' }, [], 'DATABASE_URL'],
  [{ FALINKS_ALLOWED_ORIGINS: '*' }, [], 'FALINKS_ALLOWED_ORIGINS'],
  [{ FALINKS_OPERATOR_TOKEN: 'hunter2' }, ['--host', '0.0.0.0'], 'at least 16'],
  [{}, ['--port', '70000'], 'port'],
])('%j %j stops the start, with its cause', async (env, words, cause) => {
  const { code, stderr } = await falinks(['serve', ...words], { env });

  expect([code, stderr]).toEqual([3, expect.stringContaining(cause)]);
  expect(stderr).not.toContain('hunter2');
});

test("a first start keeps the operator's token private, and SIGTERM ends it cleanly", async () => {
  const fresh = await new TestService(scratchFolder(), {
    FALINKS_OPERATOR_TOKEN: '',
  }).start();
  try {
    const path = join(fresh.dataFolder, 'operator-token');
    const token = (await readFile(path, 'utf8')).trim();

    expect((await stat(path)).mode & 0o777).toBe(0o600);
    expect(fresh.url).toMatch('http://127.0.0.1:');
    expect((await callerOf(fresh, token).get('/api/me')).role).toBe('operator');
    await fresh.kill('SIGTERM');
    expect(fresh.process.exitCode).toBe(0);
    expect(fresh.output).toContain(path);
    expect(fresh.output).not.toContain(token);
  } finally {
    await fresh.stop();
  }
});
