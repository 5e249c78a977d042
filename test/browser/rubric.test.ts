import { RUBRIC } from '../rubrics/support.js';
import { jsonLines } from '../support/files.js';
import { describeInBrowser, heading, press, seriousViolations } from './browser.js';

describeInBrowser('a rubric', (stage) => {
  test("shows a run as text, and takes a level's own digit as its key", async () => {
    const { operator } = stage.service;
    const [labeler] = await stage.service.addLabelers(1);
    const rubric = { ...RUBRIC, scale: 'ordinal', levels: [0, 1, 2], when_swapped: 'keep' };
    const run = { run_id: 'r1', input: '<b>Where is it?</b>', outputs: ['Soon.', 'Hello! Today.'] };
    const { id } = await operator.post(
      '/api/rubrics/batches?overlap=0',
      jsonLines([{ rubric }, run]),
    );

    const page = await stage.open(labeler.invite_url);
    await heading(page, 'Ready when you are').waitFor();
    await press(page, 'Enter');
    await page.locator('main[aria-busy=false] .task').waitFor();

    const shown = await page.locator('.task').textContent();
    for (const text of [RUBRIC.question, ...RUBRIC.criteria, run.input, ...run.outputs]) {
      expect(shown).toContain(text);
    }
    expect(await seriousViolations(page)).toEqual([]);

    await press(page, '0', 's');
    await page.getByText('Your answer is saved.').waitFor();
    const { labels } = await operator.get(`/api/batches/${id}/export`);
    expect(labels).toMatchObject([{ conclusion_id: 'r1', fields: { label: { value: 0 } } }]);

    const view = await stage.open(`/#token=${operator.token}`);
    await view.getByRole('link', { name: 'tone@1' }).click();
    await view.getByText('Rubric tone@1 · 1 run, 0 of them for two labelers').waitFor();
    const tabs = view.getByRole('navigation', { name: 'Batch' }).getByRole('link');
    expect(await tabs.allTextContents()).toEqual(['Overview', 'Pairs', 'Timeline', 'Exports']);

    await tabs.getByText('Pairs').click();
    await view.getByRole('row', { name: 'r1' }).getByRole('link').click();
    await view.getByText('Run r1').waitFor();
    expect(await heading(view, 'Judge').count()).toBe(0);
    expect(await seriousViolations(view)).toEqual([]);
  });
});
