import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { findTarget } from '../../apps/cli/service/target.js';
import { cleanEnvironment, falinks } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { startStandIn } from './stand-in.js';

let data;
let standIn;

beforeEach(async () => {
  data = scratchFolder();
  standIn = await startStandIn();
  await writeFile(join(data, 'operator-token'), 'kept\n');
  await writeFile(join(data, 'service-url'), `${standIn.url}\n`);
});

afterEach(async () => {
  await standIn.stop();
  await rm(data, { recursive: true });
});

const run = (...words) => falinks([...words, '--data', data]);

describe('the choice of a service and a token', () => {
  const { env } = process;
  afterEach(() => (process.env = env));

  // This makes no request.
  function targetWith(settings) {
    process.env = cleanEnvironment(settings);
    return findTarget({ data });
  }

  test('settings come before the data folder', async () => {
    const url = 'https://labels.example/team';

    expect(await targetWith({})).toMatchObject({ url: standIn.url, token: 'kept' });
    expect(await targetWith({ FALINKS_URL: `${standIn.url}/` })).toMatchObject({ token: 'kept' });
    expect(await targetWith({ FALINKS_OPERATOR_TOKEN: 'set' })).toMatchObject({ token: 'set' });
    expect(await targetWith({ FALINKS_URL: `${url}/`, FALINKS_TOKEN: 'own\n' })).toMatchObject({
      url,
      token: 'own',
    });
  });

  test.each(['labels.example', '127.0.0.1.example', 'localhost.example'])(
    'no local token is chosen for %s',
    async (host) => {
      const FALINKS_URL = `http://${host}:${standIn.port}`;
      await expect(targetWith({ FALINKS_URL })).rejects.toThrow('Set FALINKS_TOKEN');
      await expect(targetWith({ FALINKS_URL, FALINKS_OPERATOR_TOKEN: 'set' })).rejects.toThrow(
        'Set FALINKS_TOKEN',
      );

      await writeFile(join(data, 'service-url'), FALINKS_URL);
      await expect(targetWith({})).rejects.toThrow('Set FALINKS_TOKEN');
    },
  );

  test('the kept token is not chosen for another port', async () => {
    const FALINKS_URL = `http://127.0.0.1:${standIn.port - 1}`;
    await expect(targetWith({ FALINKS_URL })).rejects.toThrow('Set FALINKS_TOKEN');
  });

  test('a malformed setting is named, and not repeated', async () => {
    await expect(targetWith({ FALINKS_URL: 'localhost:4646' })).rejects.toThrow(
      /^FALINKS_URL must/,
    );
    await expect(targetWith({ FALINKS_TOKEN: 'Bearer secret' })).rejects.toThrow(
      /^FALINKS_TOKEN (?!.*secret)/,
    );
  });
});

test('a redirect is not followed', async () => {
  const elsewhere = await startStandIn();
  standIn.respond = (_, response) => response.writeHead(307, { location: elsewhere.url }).end();
  const result = await run('people', 'list');
  await elsewhere.stop();

  expect(result).toMatchObject({ code: 3, stderr: expect.stringContaining('a redirect') });
  expect(standIn.tokens).toEqual(['Bearer kept']);
  expect(elsewhere.connections).toBe(0);
});

test.each([
  [503, '{"code":"not_ready","detail":"Not the writer."}', 'is not ready. Not the writer.'],
  [502, '<h1>Bad gateway</h1>', 'status 502, and not as Falinks does'],
  [200, '<h1>Sign in</h1>', 'status 200, and not as Falinks does'],
])('status %d with %s gives one message', async (status, body, message) => {
  standIn.respond = (_, response) => response.writeHead(status).end(body);
  const { code, stdout, stderr } = await run('people', 'list');

  expect({ code, stdout }).toEqual({ code: 3, stdout: '' });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(message)]);
});

test('a stopped service is named, with the way to start it', async () => {
  await standIn.stop();

  expect((await run('people', 'list')).stderr).toContain(
    `No service is running at ${standIn.url}. Start it with "falinks serve"`,
  );
});

test('a download that is cut off leaves the earlier file as it was', async () => {
  standIn.respond = (request, response) =>
    request.url.includes('/export')
      ? response.write('{"format":1,', () => response.destroy())
      : response.end('[{"id":"b_1","name":null}]');
  const out = join(data, 'labels.json');
  await writeFile(out, 'earlier');

  expect(await run('export', '--out', out)).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('broke before its answer was complete'),
  });
  expect(await readFile(out, 'utf8')).toBe('earlier');
  expect(await readdir(data)).toEqual(['labels.json', 'operator-token', 'service-url']);
});

test('a list longer than a page is read to its end', async () => {
  const people = Array.from({ length: 2000 }, (_, index) => ({ id: `p_${index}` }));
  standIn.respond = (request, response) => {
    const query = new URL(request.url, standIn.url).searchParams;
    const page = people.slice(Number(query.get('offset'))).slice(0, Number(query.get('limit')));
    response.end(JSON.stringify(page));
  };

  expect(JSON.parse((await run('people', 'list', '--json')).stdout)).toEqual(people);
});
