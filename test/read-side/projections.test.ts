import { rmSync } from 'node:fs';
import { DatabaseUnavailableError, openDatabase } from '#libs/database';
import { PostgresEventStore, writeBulk } from '#libs/event-store';
import { exportParts, writeExport } from '#libs/export';
import { DEFAULT_RULES } from '#libs/protocol';
import {
  currentSnapshot,
  Materials,
  pastSnapshot,
  ReadModels,
  ruleEffects,
  selectBatches,
  selectPeople,
} from '#projections';
import { Dice, generateDataset, randomScenario, simulate, World } from '../simulation/index.js';
import { hasPostgres, startScratchPostgres } from '../stores/scratch-postgres.js';
import { eventually, freshWorkspace } from '../stores/support.js';
import { scratchFolder, textOf } from '../support/files.js';
import { AWKWARD_TEXT, dumpTables, exportOfWorld, storeWorld } from './support.js';

const { DATABASE_URL } = process.env;
const SMALL = { conversations: 8, conclusions: 12, n: 2, responses: 2, labelers: 6 };

const smallWorld = (seed = 1) => simulate({ ...SMALL, seed, disagreement: 0.3, mishapRate: 0.03 });

function readSide(server, seeds) {
  const dataFolder = scratchFolder();
  const workspace = freshWorkspace();
  let database;
  let store;
  let started = [];
  let errors = [];

  async function startModels(options = {}) {
    const onError = (error) => errors.push(error);
    const models = new ReadModels({ database, store, onError, ...options });
    started.push(models);
    await models.start();
    return models;
  }

  /** The tables of the last log stay, so each test also starts on tables of another log. */
  async function startAnotherLog() {
    await Promise.all(started.map((models) => models.stop()));
    [started, errors] = [[], []];
    await database.execute('drop table if exists events');
    store = await PostgresEventStore.open(database);
  }

  async function rebuiltDump(models, revision) {
    await models.rebuildBeside(revision, async (rebuild) => {
      await rebuild.catchUp();
      await rebuild.swap();
    });
    return dumpTables(database);
  }

  function exportText(snapshot, world) {
    const dataset = world.state.datasets.get(snapshot.facts.created.dataset);
    const materials = new Materials({ database, store });
    const conclusions = (ids) => materials.conclusions(dataset, ids);
    const parts = exportParts({ ...snapshot, conclusions }, null);
    return textOf(writeExport(parts, 'json')).finally(snapshot.close);
  }

  beforeAll(async () => {
    database = await openDatabase({ workspace, url: await server.url(), dataFolder });
  });
  beforeEach(startAnotherLog);
  afterAll(async () => {
    await startAnotherLog();
    await database.execute(`drop schema ${workspace} cascade`);
    await database.close();
    rmSync(dataFolder, { recursive: true, force: true });
  });

  test.each(seeds)('world %i: live equals rebuilt, and both equal the log', async (seed) => {
    const world = simulate(randomScenario(seed));
    const dice = new Dice(seed);
    const head = world.records.length - 1;
    const models = await startModels();

    for (let revision = 0; revision < head;) {
      revision = await storeWorld(store, world, Math.min(head, revision + dice.between(1, 90)));
      await models.caughtUp(revision);
      expect(models.checkpoint).toBe(revision);
    }
    expect(await dumpTables(database)).toEqual(await rebuiltDump(models, head));

    const exposures = await database.query('select person, conversation from read_exposures');
    const people = await selectPeople(database);
    expect(people.length).toBe(world.state.people.size);
    for (const { id, active, away } of people) {
      const own = exposures.filter((exposure) => exposure.person === id);
      const seen = new Set(own.map(({ conversation }) => conversation));
      const person = world.state.people.get(id);
      expect([active, away, seen]).toEqual([person.active, person.away, person.exposures]);
    }

    for (const [id, { status }] of world.state.batches) {
      const text = await exportText(await currentSnapshot(models, head, id), world);
      expect(JSON.parse(text)).toEqual(exportOfWorld(world, id));
      expect(await exportText(await pastSnapshot(store, head, id), world)).toBe(text);
      expect(await selectBatches(database)).toContainEqual(expect.objectContaining({ id, status }));
    }
    expect(errors).toEqual([]);
  });

  test('two projectors at once count nothing twice', async () => {
    const world = smallWorld(2);
    const head = world.records.length - 1;
    const first = await startModels();
    await first.caughtUp(await storeWorld(store, world, 0));
    const second = await startModels();

    for (const share of [0.01, 0.3, 0.6, 1]) {
      const revision = await storeWorld(store, world, Math.round(share * head));
      await Promise.all([first.caughtUp(revision), second.caughtUp(revision)]);
    }
    await second.stop();
    expect(await dumpTables(database)).toEqual(await rebuiltDump(first, head));
  });

  test('it writes what nobody asks for, and takes up where it stopped', async () => {
    const world = smallWorld(3);
    const models = await startModels();
    await models.caughtUp(-1);
    await storeWorld(store, world, 40);
    await eventually(() => expect(models.checkpoint).toBe(40));
    const [{ build }] = await database.query('select build from read_checkpoint');

    await models.stop();
    const head = await storeWorld(store, world);
    await expect(models.caughtUp(head)).rejects.toThrow(DatabaseUnavailableError);
    await models.start();
    await models.caughtUp(head);

    expect(await database.query('select build from read_checkpoint')).toEqual([{ build }]);
    expect(await dumpTables(database)).toEqual(await rebuiltDump(models, head));
  });

  test('tables that are dropped, outdated or behind are put right before a query', async () => {
    const models = await startModels();
    const head = await storeWorld(store, smallWorld());
    await models.caughtUp(head);
    const sound = await dumpTables(database);

    for (const damage of [
      'drop table read_people',
      'drop table read_checkpoint',
      "delete from read_tasks; update read_checkpoint set layout = 'older'",
      "delete from read_tasks; update read_checkpoint set revision = 3, head = 'foreign'",
    ]) {
      await database.execute(damage);
      expect(await models.read(head, selectPeople)).not.toEqual([]);
      expect(await dumpTables(database)).toEqual(sound);
    }
  });

  test('a write that fails, or only seems to, is neither lost nor doubled', async () => {
    const world = smallWorld(4);
    const outcomes = ['stored', 'lost', 'stored'];
    let isFlaky = false;
    const flaky = Object.create(database);
    flaky.batch = async (statements, options) => {
      const outcome = isFlaky ? outcomes.pop() : undefined;
      if (outcome !== 'lost') {
        await database.batch(statements, options);
      }
      if (outcome) {
        throw new DatabaseUnavailableError('The connection was cut.');
      }
    };

    const models = await startModels({ database: flaky });
    await models.caughtUp(await storeWorld(store, world, 60));
    isFlaky = true;
    const head = await storeWorld(store, world);
    await expect(models.caughtUp(head)).rejects.toThrow(DatabaseUnavailableError);
    await eventually(() => models.caughtUp(head));

    isFlaky = false;
    expect(await dumpTables(database)).toEqual(await rebuiltDump(models, head));
  });

  test('a snapshot is of one revision although labeling goes on while it is copied', async () => {
    const large = { conversations: 20, conclusions: 700, n: 200, responses: 1, labelers: 2 };
    const world = simulate({ ...large, seed: 5, disagreement: 0.2, criteria: ['atomicity'] });
    const [batch] = world.state.batches.keys();
    const models = await startModels();
    let revision = await storeWorld(store, world, 100);

    const busy = Object.create(models);
    busy.read = async (wanted, work) => {
      revision = await storeWorld(store, world, revision + 170);
      await models.caughtUp(revision);
      return models.read(wanted, work);
    };
    const text = await exportText(await currentSnapshot(busy, revision, batch), world);

    expect(JSON.parse(text)).toEqual(exportOfWorld(world, batch, { revision }));
    expect(JSON.parse(text).complete).toBe(false);
  });

  test('the projector goes on quietly from tables that are swapped in behind it', async () => {
    const world = smallWorld(9);
    const models = await startModels();
    const head = world.records.length - 1;

    await models.rebuildBeside(await storeWorld(store, world, 20), async (rebuild) => {
      await rebuild.catchUp();
      await models.caughtUp(await storeWorld(store, world, Math.round(head / 2)));
      await rebuild.swap();
      await models.caughtUp(await storeWorld(store, world));
    });

    expect(errors).toEqual([]);
    expect(await dumpTables(database)).toEqual(await rebuiltDump(models, head));
  });

  test('a rebuild that is stopped half way leaves the old tables serving', async () => {
    const models = await startModels();
    const head = await storeWorld(store, smallWorld());
    await models.caughtUp(head);
    const sound = await dumpTables(database);

    const rebuilding = models.rebuildBeside(head, async (rebuild) => {
      await rebuild.catchUp(() => void models.stop());
      await rebuild.swap();
    });
    await expect(rebuilding).rejects.toThrow(DatabaseUnavailableError);

    expect(await dumpTables(database)).toEqual(sound);
    expect(await database.query("select to_regclass('next_pairs') as left")).toEqual([
      { left: null },
    ]);
  });

  test('the comparison shows what a rebuild would put right', async () => {
    const world = simulate({ ...SMALL, seed: 6, disagreement: 0, criteria: ['atomicity'] });
    const [batch] = world.state.batches.keys();
    const [label] = exportOfWorld(world, batch).labels;
    const models = await startModels();
    const head = await storeWorld(store, world);
    await models.caughtUp(head);

    await database.execute("update read_pairs set status = 'tied' where pair = 0");
    const effects = await models.rebuildBeside(head, async (rebuild) => {
      await rebuild.catchUp();
      return ruleEffects(database, { before: DEFAULT_RULES, after: DEFAULT_RULES }, () => {});
    });

    const { conclusion_id, criterion, stratum, human, weight } = label;
    expect(effects.changed).toEqual([
      { batch, conclusion_id, criterion, before: null, after: human },
    ]);
    expect(effects.weights_changed).toMatchObject([{ stratum, after: weight }]);
  });

  test('no text stalls a projector or comes back changed', async () => {
    const dataset = generateDataset(new Dice(7), 6, 1);
    const conclusion = { ...dataset.conclusions.get('k0'), id: AWKWARD_TEXT, text: AWKWARD_TEXT };
    const world = new World({ ...dataset, conclusions: new Map([[AWKWARD_TEXT, conclusion]]) });
    const person = 'awkward';
    world.run({ type: 'AddPerson', person, name: AWKWARD_TEXT, role: 'labeler' });
    world.addLabeler();
    const batch = world.createBatch({ seed: 1, n: 1, criteria: ['decontextuality'] }, 1);
    world.run({ type: 'ServeNext', person, lease: 'lease' });
    const answer = { restatement: AWKWARD_TEXT, unresolved: [] };
    world.run({ type: 'SubmitAnswer', person, lease: 'lease', answer });

    const models = await startModels();
    const head = await storeWorld(store, world);
    const text = await exportText(await currentSnapshot(models, head, batch), world);

    expect(JSON.parse(text)).toMatchObject({
      omitted: [{ conclusion_id: AWKWARD_TEXT, conclusion: AWKWARD_TEXT, responses: [{ answer }] }],
      labelers: [{ name: AWKWARD_TEXT }],
    });
    expect(errors).toEqual([]);
  });

  test('materials are found by any id, from the cache, and again once dropped', async () => {
    const ids = ['\0', '\ud800', '\ud801', '\ufffd', '__proto__', 'complete', 'é'.repeat(512)];
    const lines = ids.flatMap((id) => [
      JSON.stringify({ type: 'conversation', id, identity: 'same', messages: [id] }),
      JSON.stringify({ type: 'conclusion', id, text: id }),
    ]);
    const dataset = { id: 'd', records: await writeBulk(store, 'dataset', lines) };
    const materials = new Materials({ database, store });

    await Promise.all([materials.ensure(dataset), materials.ensure(dataset)]);
    const conclusions = await materials.conclusions(dataset, [...ids, 'unknown']);
    expect([...conclusions.values()].map(({ text }) => text)).toEqual(ids);

    await database.execute('drop table read_materials');
    expect((await materials.conclusions(dataset, ids)).get('\0')).toBe(conclusions.get('\0'));
    const conversations = await materials.conversations(dataset, ids);
    expect([...conversations.values()].flatMap(({ messages }) => messages)).toEqual(ids);
  });

  if (server.isOwn) {
    test('queries fail while Postgres is down, and are right after its crash', async () => {
      const world = smallWorld(8);
      const models = await startModels();
      await models.caughtUp(await storeWorld(store, world, 50));
      const head = await storeWorld(store, world);
      await models.caughtUp(head);

      await server.process().stop({ crash: true });
      await expect(models.caughtUp(head + 1)).rejects.toThrow(DatabaseUnavailableError);
      await server.process().start();

      await eventually(() => models.read(head, selectPeople));
      expect(await dumpTables(database)).toEqual(await rebuiltDump(models, head));
    });
  }
}

const worlds = (first, count) => Array.from({ length: count }, (_, offset) => first + offset);
const WORLDS = Number(process.env.READ_SIDE_WORLDS ?? 3);

describe('the embedded database', () => readSide({ url: () => undefined }, worlds(0, WORLDS)));

(hasPostgres || DATABASE_URL ? describe : describe.skip)('a Postgres server', () => {
  let scratch;
  const url = async () =>
    hasPostgres ? (scratch = await startScratchPostgres()).url : DATABASE_URL;

  readSide({ url, isOwn: hasPostgres, process: () => scratch }, worlds(1_000, WORLDS));
  afterAll(() => scratch?.remove());
});
