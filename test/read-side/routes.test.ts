import { readdirSync, readlinkSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { sumBy } from 'es-toolkit/math';
import { agreementSchema } from '#libs/export';
import * as schemas from '../../apps/api/views/schemas.js';
import { Dice, simulate } from '../simulation/index.js';
import { runToRest } from '../simulation/scenario.js';
import { describeIf, eventually } from '../stores/support.js';
import { callerOf, OPERATOR_TOKEN } from '../support/service.js';
import { exportOfWorld } from './support.js';
import { startServiceOn } from './world-service.js';

// The first batch is complete. Most of the second cannot be served, as most people are exposed.
const sizes = { conversations: 8, conclusions: 40, n: 6, responses: 2, labelers: 6 };
const world = simulate({ ...sizes, seed: 11, disagreement: 0.25 });
const stuck = world.createBatch({ seed: 3, n: 2, criteria: ['atomicity', 'entailment'] }, 2);
const [complete] = world.state.batches.keys();
runToRest(world, new Dice(1), 0.25);

let service;
let get;

beforeAll(async () => {
  // The service would otherwise find the world's people silent, and mark them away.
  for (const person of world.state.people.keys()) {
    world.run({ type: 'MarkAway', person });
  }
  service = await startServiceOn(world);
  get = service.operator.get;
});
afterAll(() => service?.stop());

/** Also fails on a member that the schema does not declare. */
async function getAs(schema, path) {
  const body = await get(path);
  expect(schema.parse(body)).toEqual(body);
  return body;
}

const textOf = async (path) => (await service.operator.send('GET', path)).text;
const reproject = (body) => service.operator.post('/api/reprojections', body);
const eventsOf = (type, batch) =>
  world.events.filter((event) => event.type === type && event.data.batch === batch);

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

describe('views', () => {
  test('people, datasets and batches are listed, filtered and paged', async () => {
    const people = await getAs(schemas.personSchema.array(), '/api/people');
    expect(people.map(({ id }) => id)).toEqual([...world.state.people.keys()]);
    expect(await get('/api/people?limit=2&offset=1')).toEqual(people.slice(1, 3));
    expect(await get('/api/people?active=false')).toEqual([]);
    expect(await getAs(schemas.datasetSchema.array(), '/api/datasets')).toMatchObject([
      { name: 'Simulated', conversations: 8, conclusions: 40 },
    ]);
    expect(await getAs(schemas.batchSummarySchema.array(), '/api/batches')).toMatchObject([
      { id: complete, status: 'complete', shortfall_count: 0 },
      { id: stuck, status: 'open', resolved: 0 },
    ]);
    expect(await get('/api/batches?status=open')).toMatchObject([{ id: stuck }]);
  });

  test("a batch's counters equal what its events say", async () => {
    const batch = await getAs(schemas.batchSchema, `/api/batches/${complete}`);
    const { cells, labels, agreement } = exportOfWorld(world, complete);
    const answers = eventsOf('AnswerSubmitted', complete);
    const pages = batch.criteria.flatMap((criterion) => criterion.pages);

    expect(batch).toMatchObject({ pairs: labels.length, resolved: labels.length, cells });
    expect(sumBy(pages, (page) => page.answers)).toBe(answers.length);
    for (const { id, answers: count } of batch.people) {
      expect(count).toBe(answers.filter(({ data }) => data.person === id).length);
    }
    const path = `/api/batches/${complete}/agreement`;
    expect(await getAs(agreementSchema.array(), path)).toEqual(agreement);
  });

  test('a shortfall says who is excluded and why, and what one more labeler would do', async () => {
    const batch = await getAs(schemas.batchSchema, `/api/batches/${stuck}`);
    const open = world.state.batches
      .get(stuck)
      .pairs.flatMap(({ tasks }) => tasks.filter(({ record }) => record.shortfall));
    const people = [...world.state.people.values()];

    const expected = open.map(({ pair, position, record }) => {
      const reasonOf = ({ id, exposures }) => {
        if (record.attempts.some(({ person }) => person === id)) {
          return 'answered';
        }
        return exposures.has(pair.record.conversation) ? /exposed|other_page/ : 'other_page';
      };
      return {
        pair: pair.position,
        task: position,
        conclusion_id: pair.record.conclusion_id,
        page: record.page,
        // At rest, everybody who may answer has done so.
        lacking: record.slots - record.attempts.length,
        allowed: [],
        excluded: people.map((each) => {
          return { person: each.id, reason: expect.stringMatching(reasonOf(each)) };
        }),
      };
    });

    expect(batch.shortfalls).toMatchObject(expected);
    expect(batch.shortfall_count).toBe(expected.length);
    expect(batch.one_more_labeler.shortfalls).toBe(
      expected.filter(({ lacking }) => lacking === 1).length,
    );
    expect(new Set(expected.map(({ lacking }) => lacking))).toEqual(new Set([1, 2]));
    expect(await get(`/api/batches/${stuck}/shortfalls?offset=1&limit=2`)).toEqual(
      batch.shortfalls.slice(1, 3),
    );
  });

  test('a batch as of a revision comes from the log, and at the head equals the tables', async () => {
    for (const batch of [complete, stuck]) {
      expect(await get(`/api/batches/${batch}?at=${world.events.length - 1}`)).toEqual(
        await get(`/api/batches/${batch}`),
      );
    }

    const [created] = eventsOf('BatchCreated', complete);
    const path = `/api/batches/${complete}`;
    expect(await get(`${path}?at=${created.at}`)).toMatchObject({ status: 'open', resolved: 0 });
    expect((await service.operator.send('GET', `${path}?at=1`)).body.code).toBe('batch_not_found');
  });

  test('tasks, exposures and resolutions are listed and filtered', async () => {
    const path = `/api/batches/${complete}`;
    const [person] = world.state.people.keys();
    const { labels } = exportOfWorld(world, complete);

    const tasks = await getAs(schemas.queuedTaskSchema.array(), `${path}/tasks`);
    expect(tasks.length).toBe(
      sumBy(world.state.batches.get(complete).pairs, (p) => p.tasks.length),
    );
    expect(await get(`${path}/tasks?tiebreak=true&group=3&person=${person}`)).toEqual(
      tasks.filter((each) => each.tiebreak && each.group === 3 && each.labelers.includes(person)),
    );
    expect(await get(`${path}/tasks?limit=3&offset=5`)).toEqual(tasks.slice(5, 8));

    const own = await getAs(schemas.exposureSchema.array(), `${path}/exposures?person=${person}`);
    expect(new Set(own.map(({ conversation }) => conversation))).toEqual(
      world.state.people.get(person).exposures,
    );
    for (const { conversation, conversation_id } of own) {
      expect(world.dataset.conversations.get(conversation_id).identity).toBe(conversation);
    }

    const resolutions = await getAs(schemas.resolutionSchema.array(), `${path}/resolutions`);
    expect(resolutions).toMatchObject(labels.map(({ human, fields }) => ({ human, fields })));
    expect(await get(`${path}/resolutions?conclusion_id=${labels[0].conclusion_id}`)).toEqual(
      resolutions.filter(({ conclusion_id }) => conclusion_id === labels[0].conclusion_id),
    );
    expect(await get(`${path}/resolutions?resolved=false`)).toEqual([]);
  });

  test.each([
    `${complete}/tasks?group=3&`,
    `${complete}/exposures?`,
    `${complete}/resolutions?`,
    `${stuck}/shortfalls?`,
  ])('the links from %s lead through the whole list', async (list) => {
    const pages = [];
    for (let path = `/api/batches/${list}limit=4`; path;) {
      const { body, headers } = await service.operator.send('GET', path);
      pages.push(body);
      path = /^<(.+)>; rel="next"$/.exec(headers.get('link'))?.[1];
    }

    expect(pages.length).toBeGreaterThan(1);
    expect(pages.flat()).toEqual(await get(`/api/batches/${list}offset=0`));
  });

  test("a pair's page holds every task, answer and exposure", async () => {
    const { pair } = eventsOf('TaskCreated', complete).find(({ data }) => data.tiebreak).data;
    const page = await getAs(schemas.pairSchema, `/api/batches/${complete}/pairs/${pair}`);
    const attempts = page.tasks.flatMap((task) => task.attempts);
    const answers = eventsOf('AnswerSubmitted', complete).filter(({ data }) => data.pair === pair);

    expect(page.tasks.some(({ tiebreak }) => tiebreak)).toBe(true);
    expect(attempts.length).toBe(answers.length);
    for (const { lease, person, answer } of answers.map(({ data }) => data)) {
      expect(attempts).toContainEqual(expect.objectContaining({ lease, person, answer }));
    }
    expect(page.exposures.map(({ conversation }) => conversation)).toContain(page.conversation);
  });

  test.each([
    ['/api/batches/nothing', 404],
    ['/api/batches/%00/tasks', 404],
    ['/api/batches/%00/export', 404],
    [`/api/batches/${complete}/pairs/99999999999`, 404],
    [`/api/batches/${complete}/pairs/first`, 404],
    [`/api/batches/${complete}/tasks?limit=1001`, 400],
    [`/api/batches/${complete}/tasks?offset=`, 400],
    [`/api/batches/${complete}/tasks?statuz=open`, 400],
    [`/api/batches/${complete}/tasks?person=%00`, 200],
    [`/api/batches/${complete}/export?partial=yes`, 400],
    [`/api/batches/${complete}/export?format=xml`, 400],
    [`/api/batches/${complete}/export?at=99999999`, 400],
  ])('GET %s gives %i', async (path, status) => {
    expect((await service.operator.send('GET', path)).status).toBe(status);
  });
});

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
      expect(await textOf(`${path}?format=${format}&at=${expected.revision}`)).toBe(
        await textOf(`${path}?format=${format}`),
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

describe('re-projection', () => {
  const path = `/api/batches/${complete}/export`;
  const rules = { triviality_max_derivable: 1 };

  /** Exactly two derivable comparisons pass at a threshold of 2 and fail at 1. */
  function flipped(valuesOf) {
    return exportOfWorld(world, complete)
      .labels.filter(({ criterion }) => criterion === 'triviality')
      .filter((label) => valuesOf(label).filter(Boolean).length === 2)
      .map(({ conclusion_id, criterion }) => {
        return { batch: complete, conclusion_id, criterion, before: 'pass', after: 'fail' };
      });
  }

  const changed = flipped(({ fields }) =>
    [0, 1, 2, 3, 4].map((key) => fields[`comparison.${key}`].value),
  );
  const judge_changed = flipped(({ judge_output }) =>
    judge_output.comparisons.map(({ derivable }) => derivable),
  );

  test('a preview shows exactly the verdicts that would change, and changes nothing', async () => {
    const before = await textOf(path);
    const preview = await reproject({ rules, apply: false });

    expect(changed.length * judge_changed.length).toBeGreaterThan(0);
    expect(preview).toMatchObject({ applied: false, changed, judge_changed, weights_changed: [] });
    expect(await textOf(path)).toBe(before);
    expect(await get('/api/reprojections/latest')).toMatchObject({ status: 'done', progress: 1 });
  });

  test('a preview shows which agreement statuses a new threshold would change', async () => {
    const failing = (await get(path)).agreement.filter(({ value }) => value >= 0 && value < 0.7);
    const preview = await reproject({ rules: { agreement_threshold: 0 }, apply: false });

    expect(failing).not.toEqual([]);
    expect(preview).toMatchObject({
      changed: [],
      rates_changed: [],
      agreement_changed: failing.map(({ judgment }) => ({ judgment, after: 'pass' })),
    });
  });

  test('applying changes the verdicts and rates, and changing back restores them', async () => {
    const before = await get(path);
    const { rates_changed } = await reproject({ rules, apply: true });
    const after = await get(path);

    expect(await get('/api/rules')).toEqual({ ...before.rules, ...rules });
    expect(after.cells).toEqual(before.cells);
    expect(after.revision).toBeGreaterThan(before.revision);
    expect(await get(`${path}?at=${after.revision - 1}`)).toEqual(before);
    expect(
      after.labels.filter(({ human }, position) => human !== before.labels[position].human),
    ).toMatchObject(changed.map(({ conclusion_id }) => ({ conclusion_id, human: 'fail' })));

    const place = { criterion: 'triviality', partition: 'non_holdout' };
    const failureRate = ({ labels }) => {
      const own = labels.filter(({ criterion, partition }) =>
        isDeepStrictEqual({ criterion, partition }, place),
      );
      const failed = own.filter(({ human }) => human === 'fail');
      return expect.closeTo(sumBy(failed, (l) => l.weight) / sumBy(own, (l) => l.weight), 10);
    };
    expect(rates_changed).toContainEqual({
      ...{ batch: complete, ...place, tier: null, rate: 'human_failure' },
      ...{ before: failureRate(before), after: failureRate(after) },
    });

    await reproject({ rules: before.rules, apply: true });
    expect((await get(path)).labels).toEqual(before.labels);
  });

  test('a repeat under its key reports the same change, and does not make it again', async () => {
    const original = await get('/api/rules');
    const headers = { 'idempotency-key': 'stricter' };
    const send = async () =>
      (await service.operator.send('POST', '/api/reprojections', { rules, apply: true }, headers))
        .body;

    const first = await send();
    await reproject({ rules: original, apply: true });
    const afterAnother = await send();
    await service.kill();
    await service.start();

    expect(first).toMatchObject({ rules_before: original, rules, changed, judge_changed });
    for (const repeat of [afterAnother, await send()]) {
      expect(repeat).toEqual({ ...first, revision: first.revision + 2 });
    }
    expect(await get('/api/rules')).toEqual(original);
  });

  test('one runs at a time, and bad rules are refused by name', async () => {
    const send = (body) => service.operator.send('POST', '/api/reprojections', body);
    const both = await Promise.all([send({ apply: false }), send({ apply: false })]);
    expect(both.map(({ body }) => body.code).sort()).toEqual(['reprojection_running', undefined]);

    for (const bad of [{ triviality_max_derivable: 9 }, { triviality_max: 1 }]) {
      const { status, body } = await send({ rules: bad, apply: true });
      expect([status, body.detail]).toEqual([400, expect.stringContaining('triviality_max')]);
    }
    expect((await send({ rules })).status).toBe(400);
  });

  test('a service killed during one starts again with the same export', async () => {
    const before = await textOf(path);
    const { started_at } = await get('/api/reprojections/latest');
    const running = reproject({ apply: true }).catch(() => {});
    await eventually(async () => {
      expect((await get('/api/reprojections/latest')).started_at).not.toBe(started_at);
    });
    await service.kill();
    await running;
    await service.start();

    expect(await textOf(path)).toBe(before);
    expect(await reproject({ apply: true })).toMatchObject({ applied: true, changed: [] });
  });
});

describe('roles', () => {
  test('a labeler gets counts and guides, and sees their own answer counted at once', async () => {
    const labeler = await service.addPerson('Newcomer');
    const before = schemas.ownProgressSchema.strict().parse(await labeler.get('/api/me/progress'));
    const { task } = await labeler.post('/api/queue/next');
    const answer = task.kind === 'atomicity.count' ? { count: 1 } : { claims: ['One.'] };
    await labeler.post(`/api/leases/${task.lease}/answer`, answer);

    const counts = {
      answers: 1,
      team_answers: before.team_answers + 1,
      remaining: before.remaining - 1,
    };
    expect(await labeler.get('/api/me/progress')).toEqual({
      ...counts,
      answers_ever: 1,
      batches: [{ id: stuck, ...counts }],
    });
    expect(await labeler.get(`/api/batches/${stuck}/guides`)).toEqual({});

    const { shortfalls, one_more_labeler } = await get(`/api/batches/${stuck}`);
    expect(one_more_labeler.shortfalls).toBe(shortfalls.length);
  });

  test('only operators and auditors read the rest, and only operators re-project', async () => {
    const labeler = await service.addPerson('Curious');
    const auditor = await service.addPerson('Auditor', 'auditor');
    const parts = ['', 'agreement', 'shortfalls', 'tasks', 'exposures', 'resolutions', 'pairs/0'];
    const paths = [
      ...['people', 'datasets', 'batches', 'rules', 'reprojections/latest'],
      ...[...parts, 'export'].map((part) => `batches/${complete}${part && '/'}${part}`),
    ];

    for (const path of paths) {
      const statuses = [auditor, labeler, callerOf(service, null)].map(
        async (caller) => (await caller.send('GET', `/api/${path}`)).status,
      );
      expect([path, ...(await Promise.all(statuses))]).toEqual([path, 200, 403, 401]);
    }
    expect((await auditor.send('POST', '/api/reprojections', { apply: false })).status).toBe(403);
  });
});
