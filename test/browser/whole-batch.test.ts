import { readFile } from 'node:fs/promises';
import { asFile, conclusion, conversations } from '../support/datasets.js';
import { OPERATOR_TOKEN } from '../support/service.js';
import { button, describeInBrowser, heading, seriousViolations } from './browser.js';
import { INTENDED_ANSWERS, labelByKeyboard, MARKUP } from './keyboard-labeler.js';

const NAMES = ['Adaeze', 'Bjorn', 'Chiara', 'Dmitri', 'Eshe', `Farid ${MARKUP}`];
const BATCH_NAME = `Spring ${MARKUP}`;
const GUIDE = `# House rules\n\n${MARKUP}\n\n![a remote image](/pixel.png)`;

const RECORDS = [
  ...conversations(6).map((each, position) => ({
    ...each,
    id: `hidden-${each.id}`,
    messages: each.messages.map((message) => ({
      ...message,
      speaker: `${message.speaker} ${MARKUP}`,
      text: `Talk ${position}. ${MARKUP}`,
      note: 'hidden-note',
    })),
  })),
  conclusion('hidden-k', {
    conversation_id: 'hidden-c0',
    text: `Ana left. ${MARKUP}`,
    judge: {
      triviality: {
        comparisons: [1, 2, 3, 4, 5].map((n) => ({
          conversation_id: `hidden-c${n}`,
          derivable: false,
        })),
      },
    },
  }),
];

const SHOWN = {
  'decontextuality.interpret': ['conclusion'],
  'decontextuality.adjudicate': ['conclusion', 'restatement', 'unresolved', 'conversation'],
  'temporal.anchor': ['conclusion', 'timestamps'],
  'temporal.adjudicate': ['conclusion', 'time', 'conversation'],
  'atomicity.count': ['conclusion'],
  'entailment.split': ['conclusion'],
  'entailment.verdict': ['evidence', 'claims'],
  'triviality.informativeness': ['conclusion'],
  'triviality.execution': ['conclusion', 'comparisons'],
};

const asUpload = (records) => ({
  name: 'run.jsonl',
  mimeType: 'text/plain',
  buffer: Buffer.from(asFile(records)),
});

const link = (page, name) => page.getByRole('link', { name, exact: true });

async function expectSound(page) {
  expect(await page.locator('#injected, img[src="x"]').count()).toBe(0);
  expect(await seriousViolations(page)).toEqual([]);
}

async function expectSearchBelowItsHeadingOnAPhone(page) {
  const desktop = page.viewportSize();
  await page.setViewportSize({ width: 390, height: 800 });
  const title = await page.locator('.conversation-head h2').boundingBox();
  const field = await page.getByLabel('Find in the conversation').boundingBox();
  await page.setViewportSize(desktop);

  expect(field.y).toBeGreaterThanOrEqual(title.y + title.height);
}

async function downloadOf(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFile(await download.path(), 'utf8');
}

// One story: each test goes on from where the one before it stopped.
describeInBrowser('a whole batch', (stage) => {
  let operator;
  let inviteLinks;
  const received = [];

  test('an operator signs in, and is told the line of each fault in a file', async () => {
    operator = await stage.open('/');
    await operator.getByLabel('Invite link or token').fill('a-wrong-token');
    await button(operator, 'Sign in').click();
    await operator.getByText('That token is unknown').waitFor();
    await expectSound(operator);

    await operator.getByLabel('Invite link or token').fill(OPERATOR_TOKEN);
    await button(operator, 'Sign in').click();
    await link(operator, 'Add a dataset').click();
    await operator
      .locator('input[type=file]')
      .setInputFiles(asUpload(RECORDS.slice(0, 1).concat(conclusion('k'))));
    await operator
      .getByRole('row', { name: /^2 conversation_id/ })
      .first()
      .waitFor();
    await expectSound(operator);
  });

  test('the operator imports, invites, plans and starts', async () => {
    await operator.locator('input[type=file]').setInputFiles(asUpload(RECORDS));
    await operator.getByText('Imported 6 conversations and 1 conclusion.').waitFor();

    await link(operator, 'invite labelers').click();
    await operator.getByLabel('Names').fill(NAMES.join('\n'));
    await button(operator, 'Make invite links').click();
    inviteLinks = [];
    for (const name of NAMES) {
      inviteLinks.push(await operator.getByLabel(`Invite link for ${name}`).inputValue());
    }
    await expectSound(operator);

    await link(operator, 'Batches').click();
    await link(operator, 'Plan a batch').click();
    await operator.getByLabel('Name').fill(BATCH_NAME);
    await operator.getByText('Edit the guides').click();
    await operator.getByLabel('Guide to edit').selectOption('atomicity');
    await operator.getByLabel('The guide, in Markdown').fill(GUIDE);
    await button(operator, 'See the plan').click();
    await heading(operator, 'The plan').waitFor();
    await expectSound(operator);

    await button(operator, 'Start the batch').click();
    await operator.getByText('0 of 5').waitFor();
  });

  test('labelers finish it by keyboard, through all nine pages and a tiebreak', async () => {
    async function inspect(page, kind) {
      expect(await page.locator('.task').textContent()).toContain(MARKUP);
      await expectSound(page);
      if (kind === 'entailment.verdict') {
        await expectSearchBelowItsHeadingOnAPhone(page);
      }

      // The edited guide replaces the default, which has a section for each page.
      const title = kind === 'atomicity.count' ? 'House rules' : await page.textContent('h1');
      await page.keyboard.press('F2');
      await heading(page.getByRole('dialog'), title).waitFor();
      expect(await page.locator('dialog :is(img, #injected)').count()).toBe(0);
      await page.keyboard.press('Escape');
    }

    const servedKinds = [];
    await Promise.all(
      inviteLinks.map(async (address, position) => {
        const page = await stage.open(address, (tab) =>
          tab.on('response', (response) => {
            const text = response.text().catch(() => '');
            received.push({ name: NAMES[position], path: new URL(response.url()).pathname, text });
          }),
        );
        await labelByKeyboard(page, servedKinds, inspect);
        expect(page.url()).toBe(`${stage.service.url}/`);
        await page.context().close();
      }),
    );

    expect(new Set(servedKinds)).toEqual(new Set(Object.keys(SHOWN)));
    expect(servedKinds.filter((kind) => kind === 'atomicity.count')).toHaveLength(3);
  });

  test('nothing outside the allow-list reached a labeler, and no token a log', async () => {
    const kinds = new Set();
    for (const { name, path, text: pending } of received) {
      expect(path).toMatch(
        /^\/$|^\/assets\/(index|markdown|mark)-|^\/api\/(me|me\/progress|queue\/next|leases\/[^/]+\/(answer|heartbeat)|batches\/[^/]+\/guides)$/,
      );
      const text = path.startsWith('/api') ? await pending : '';
      expect(text).not.toMatch(/hidden-|Spring|holdout|stratum|"judge|"status"|derivable/);
      expect(NAMES.filter((other) => other !== name && text.includes(other.slice(0, 5)))).toEqual(
        [],
      );

      const task = path === '/api/queue/next' && text && JSON.parse(text).task;
      if (task) {
        const allowed = ['lease', 'kind', 'batch', 'expires_at', ...SHOWN[task.kind]];
        expect(Object.keys(task).sort()).toEqual(allowed.sort());
        kinds.add(task.kind);
      }
    }

    expect(kinds.size).toBe(9);
    for (const address of inviteLinks) {
      expect(stage.service.output).not.toContain(address.split('#token=')[1]);
    }
  });

  test('the export holds what the keys meant', async () => {
    await operator.getByText('5 of 5').waitFor();
    await operator.getByText('Fleiss').first().waitFor();
    await expectSound(operator);

    await link(operator, 'Exports').click();
    const { labels, complete } = JSON.parse(await downloadOf(operator, 'JSON'));
    expect(complete).toBe(true);
    expect(Object.fromEntries(labels.map(({ criterion, human }) => [criterion, human]))).toEqual({
      decontextuality: 'fail',
      temporal: 'pass',
      atomicity: 'fail',
      entailment: 'fail',
      triviality: 'pass',
    });

    const responses = labels.flatMap((label) => label.responses);
    expect(responses.filter(({ tiebreak }) => tiebreak)).toMatchObject([{ answer: { count: 2 } }]);
    for (const [kind, answer] of Object.entries(INTENDED_ANSWERS)) {
      const given = responses.filter((response) => response.kind === kind);
      expect(given.map((response) => response.answer)).toEqual([answer, answer]);
    }
  });

  test('the report keeps its styles in a frame, and so does a comparison', async () => {
    const frame = operator.frameLocator('iframe');

    await link(operator, 'Report').click();
    await frame.getByText(BATCH_NAME).first().waitFor();
    expect(await frame.locator('#injected').count()).toBe(0);
    expect(
      await frame.locator('main').evaluate((main) => getComputedStyle(main).maxWidth),
    ).not.toBe('none');
    expect(await downloadOf(operator, 'Markdown')).toMatch(/^# /);

    await link(operator, 'Compare').click();
    await operator.locator('input[type=file]').setInputFiles(asUpload(RECORDS));
    await frame.getByText('McNemar').first().waitFor({ state: 'attached' });
    await expectSound(operator);
  });

  test('a rule change is previewed before it is applied', async () => {
    const limit = async () =>
      (await stage.service.operator.get('/api/rules')).triviality_max_derivable;

    await link(operator, 'Rules').click();
    await operator.getByLabel('Triviality passes up to').fill('1');
    await button(operator, 'Preview the change').click();
    await operator.getByRole('row', { name: 'Triviality · hidden-k Pass Fail' }).waitFor();
    await expectSound(operator);
    expect(await limit()).toBe(2);

    await button(operator, 'Apply these rules').click();
    await operator.getByText('These rules are now in force.').waitFor();
    expect(await limit()).toBe(1);
  });

  test('an auditor reads the timeline and a pair, and is offered no command', async () => {
    const { invite_url } = await stage.service.addPerson('Gwen', 'auditor');
    const auditor = await stage.open(invite_url);
    await link(auditor, BATCH_NAME).click();
    await link(auditor, 'Timeline').click();
    await auditor.locator('.timeline').getByText('Adaeze').first().waitFor();
    await expectSound(auditor);

    await link(auditor, 'Pairs').click();
    await auditor.getByRole('row', { name: 'Atomicity' }).getByRole('link').click();
    await auditor.getByText('Tiebreak', { exact: true }).waitFor();
    await auditor.getByLabel('Explain the routing').last().selectOption({ label: 'Bjorn' });
    await auditor.getByRole('status').getByText('Bjorn').waitFor();
    expect(await auditor.locator('.attempt dd').allTextContents()).toEqual(
      expect.arrayContaining(['1', '2']),
    );
    expect(await button(auditor, 'Retract').count()).toBe(0);
    await expectSound(auditor);

    await link(auditor, 'People').click();
    await auditor.getByRole('cell', { name: 'Gwen' }).waitFor();
    expect(await auditor.locator('main').getByRole('button').count()).toBe(0);
  });
});
