import { sumBy } from 'es-toolkit/math';
import { agreementSchema } from '#libs/export';
import * as schemas from '../../apps/api/views/schemas.js';
import { callerOf } from '../support/service.js';
import { exportOfWorld } from './support.js';
import { complete, eventsOf, get, serveTwoBatches, service, stuck, world } from './two-batches.js';

serveTwoBatches();

/** Also fails on a member that the schema does not declare. */
async function getAs(schema, path) {
  const body = await get(path);
  expect(schema.parse(body)).toEqual(body);
  return body;
}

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
