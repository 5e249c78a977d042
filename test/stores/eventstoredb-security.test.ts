import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { inspect, promisify } from 'node:util';

import { NO_STREAM, openEventStore } from '#libs/event-store';

import { scratchFolder } from '../support/files.js';
import { makeCertificate } from './certificate.js';
import { EventStoreDbDouble } from './eventstoredb-double.js';
import { allOf, follow, newRecords, numbered } from './support.js';

const PASSWORD = 'hunter2:@/%';
const folder = scratchFolder();
const tls = makeCertificate(folder);
let double;

beforeAll(async () => {
  double = await EventStoreDbDouble.start({ tls, credentials: `ana:${PASSWORD}` });
});

afterAll(async () => {
  await double.stop();
  rmSync(folder, { recursive: true });
});

const login = `ana:${encodeURIComponent(PASSWORD)}@`;
const trust = `?tlsCAFile=${encodeURIComponent(tls.path)}`;
const urlWith = (login, options) => `esdb://${login}localhost:${double.port}${options}`;
const open = (eventStoreUrl) => openEventStore({ workspace: 'w', eventStoreUrl });

test('appends, reads and subscribes over TLS with a password', async () => {
  const store = await open(urlWith(login, trust));
  const follower = follow(store, 's');
  const records = newRecords(2);
  await store.append('s', NO_STREAM, records);
  await follower.until(2);

  expect(await follower.stop()).toEqual(numbered(records));
  expect(await allOf(store.read('s'))).toEqual(numbered(records));
});

test.each([
  ['a wrong password', 'ana:hunter2@', trust, /refused the user name and password/],
  ['no password', '', trust, /refused the user name and password/],
  ['a certificate that nobody vouches for', login, '', /self.signed certificate/],
  ['a missing certificate file', login, '?tlsCAFile=missing.pem', /File was not found/],
  ['a wrong option', login, '?tls=maybe', /true or false/],
  ['a password that is not encoded', `ana:${PASSWORD}@`, trust, /percent-encoded/],
  ['a password that is half encoded', 'ana:hunter2%@', trust, /percent-encoded/],
])('names %s as the cause, without the password', async (_fault, login, options, message) => {
  const error = await open(urlWith(login, options)).catch((error) => error);

  expect(error.message).toMatch(message);
  expect(inspect(error, { depth: null, showHidden: true })).not.toContain('hunter2');
});

test("keeps the password out of the client's warnings and debug log", async () => {
  const script = `
    const { openEventStore } = await import('#libs/event-store');
    await openEventStore({ workspace: 'w', eventStoreUrl: process.env.STORE });`;
  const env = { ...process.env, DEBUG: 'esdb:*', STORE: urlWith(login, `${trust}&typo=1`) };

  const flags = ['--input-type=module', '--eval', script];
  const { stderr } = await promisify(execFile)(process.execPath, flags, { env });

  expect(stderr).toMatch(/Unknown option key "typo"[^]*readStream/);
  expect(stderr).not.toContain('hunter2');
});
