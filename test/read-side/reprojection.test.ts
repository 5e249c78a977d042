import { isDeepStrictEqual } from 'node:util';
import { sumBy } from 'es-toolkit/math';
import { eventually } from '../stores/support.js';
import { exportOfWorld } from './support.js';
import { complete, get, serveTwoBatches, service, textAt, world } from './two-batches.js';

serveTwoBatches();

const reproject = (body) => service.operator.post('/api/reprojections', body);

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
    const before = await textAt(path);
    const preview = await reproject({ rules, apply: false });

    expect(changed.length * judge_changed.length).toBeGreaterThan(0);
    expect(preview).toMatchObject({ applied: false, changed, judge_changed, weights_changed: [] });
    expect(await textAt(path)).toBe(before);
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
    const before = await textAt(path);
    const { started_at } = await get('/api/reprojections/latest');
    const running = reproject({ apply: true }).catch(() => {});
    await eventually(async () => {
      expect((await get('/api/reprojections/latest')).started_at).not.toBe(started_at);
    });
    await service.kill();
    await running;
    await service.start();

    expect(await textAt(path)).toBe(before);
    expect(await reproject({ apply: true })).toMatchObject({ applied: true, changed: [] });
  });
});
