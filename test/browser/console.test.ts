import { spreadDataset } from '../support/datasets.js';
import { answer, nextTask, openBatch } from '../support/labeling.js';
import { callerOf, OPERATOR_TOKEN } from '../support/service.js';
import { button, describeInBrowser, heading, seriousViolations } from './browser.js';

async function confirm(page, scope, label, reason?) {
  const dialog = page.getByRole('dialog');
  await button(scope, label).click();
  if (reason) {
    await dialog.getByLabel('Reason').fill(reason);
  }
  await button(dialog, label).click();
  await dialog.waitFor({ state: 'detached' });
}

describeInBrowser('the console', (stage) => {
  const openAt = async (route) => {
    const page = await stage.open(`/#token=${OPERATOR_TOKEN}`);
    await heading(page, 'Batches').waitFor();
    await page.goto(`${stage.service.url}/#${route}`);
    return page;
  };

  afterEach(() => stage.closeTabs());

  test('only the root serves the app, under a strict policy', async () => {
    const { operator } = stage.service;
    const root = await operator.send('GET', '/');
    expect(root.headers.get('content-security-policy')).toMatch(/^default-src 'self';/);
    expect(root.headers.get('content-security-policy')).not.toContain('unsafe');
    expect(root.headers.get('cache-control')).toContain('max-age=0');

    for (const path of ['/api', '/api/nothing', '/batches', '/assets/nothing.js']) {
      const { status, body } = await operator.send('GET', path);
      expect([path, status, body.code]).toEqual([path, 404, 'not_found']);
    }
  });

  test('corrections to the roster, a shortfall, and closing', async () => {
    const { service } = stage;
    const [first, second] = await service.addLabelers(2);
    const batch = await openBatch(service, spreadDataset(6, 1), { criteria: ['atomicity'] });
    await answer(first, await nextTask(first));

    const page = await openAt('/people');
    const rowOf = ({ name }) => page.getByRole('row', { name });
    await confirm(page, rowOf(first), 'New link');
    expect((await first.send('GET', '/api/me')).status).toBe(401);

    // Pasted into a tab that is signed in, a link changes only the fragment.
    const other = await openAt('/');
    await other.goto(await page.getByLabel(`Invite link for ${first.name}`).inputValue());
    await heading(other, 'Ready when you are').waitFor();
    expect(other.url()).not.toContain('token');

    await confirm(page, rowOf(second), 'Mark away');
    await rowOf(second).getByText('Away', { exact: true }).waitFor();
    await confirm(page, rowOf(first), 'Deactivate');
    await confirm(page, rowOf(first), 'Reactivate');
    await confirm(page, rowOf(second), 'Declare exposure');
    await confirm(page, rowOf(first), 'Retract answers', 'Misread the guide');

    await page.goto(`${service.url}/#${batch.replace('/api', '')}`);
    await page.getByText('One more labeler would clear 1 of these, and unblock 1 pair.').waitFor();
    await page.getByRole('listitem').filter({ hasText: second.name }).waitFor();
    expect(await seriousViolations(page)).toEqual([]);

    const third = await service.addPerson('Third');
    await answer(third, await nextTask(third));
    await page.goto(`${service.url}/#${batch.replace('/api', '')}/pairs/0`);
    await page.getByText('Reason: Misread the guide').waitFor();
    await confirm(page, page, 'Retract', 'Answered for somebody else');
    await confirm(page, page, 'Close batch');
    expect(await service.operator.get(batch)).toMatchObject({ status: 'closed', resolved: 0 });
  });

  test('inviting stops at a name that the roster has', async () => {
    const { operator } = stage.service;
    const zoe = await stage.service.addPerson('Zoë Weiß');
    await operator.post(`/api/people/${zoe.id}/deactivate`);
    const before = (await operator.get('/api/people')).length;
    const added = async () =>
      (await operator.get('/api/people')).slice(before).map(({ name }) => name);

    const page = await openAt('/people');
    const warning = page.getByRole('status').filter({ hasText: 'already on the roster' });
    await page.getByLabel('Names').fill('Ida\nZOE  WEISS\nida');
    await button(page, 'Make invite links').click();
    await warning.waitFor();
    expect(await seriousViolations(page)).toEqual([]);
    await confirm(page, warning, 'Reactivate');
    const link = await page.getByLabel(`Invite link for ${zoe.name}`).inputValue();
    expect(await callerOf(stage.service, link.split('token=')[1]).get('/api/me')).toMatchObject({
      id: zoe.id,
    });

    await button(page, 'Make invite links').click();
    await button(warning, 'New link').waitFor();
    expect(await added()).toEqual(['Ida']);
    await confirm(page, warning, 'Invite a different person');
    expect(await added()).toEqual(['Ida', 'ida']);
    expect(await page.getByLabel('Names').inputValue()).toBe('');
  });

  test('a pilot on the example, a batch that leaves it out, and one report on both', async () => {
    const { operator } = stage.service;
    await stage.service.addLabelers(4);
    const page = await openAt('/datasets');
    await button(page, 'Load the example').click();
    await page.getByRole('link', { name: 'plan a batch' }).click();
    await page.getByRole('option', { name: 'Example' }).waitFor({ state: 'attached' });

    async function start(name) {
      await page.getByLabel('Name').fill(name);
      await button(page, 'See the plan').click();
      await button(page, 'Start the batch').click();
      await heading(page, name).waitFor();
      await page.getByRole('link', { name: 'Batches' }).click();
      return operator.get(`/api/batches/${(await operator.get('/api/batches')).at(-1).id}`);
    }

    await page.getByText('Make it a pilot').click();
    await page.getByLabel('Number of conversations').fill('2');
    const pilot = await start('Trial');
    expect(pilot.sampling.pilot).toHaveLength(2);

    await page.getByRole('link', { name: 'New batch' }).click();
    await page.getByLabel('Trial').check();
    expect((await start('Main')).sampling.left_out).not.toEqual([]);

    await page.getByLabel('Combine Trial').check();
    await page.getByLabel('Combine Main').check();
    await page.getByRole('link', { name: 'One report on these 2 batches' }).click();
    await page.frameLocator('iframe').getByText('Partial').first().waitFor();
    await page.frameLocator('iframe').getByText('Trial').first().waitFor();
  });
});
