import { setTimeout as pause } from 'node:timers/promises';
import { spreadDataset } from '../support/datasets.js';
import { answer, clearTheFloor, nextTask, openBatch } from '../support/labeling.js';
import { button, describeInBrowser, heading, press } from './browser.js';

/** Longer than the pause between two polls of an empty queue. */
const POLL_MS = 2500;

/** A labeler's tab, at the start screen of a batch with a fresh roster. */
async function scene(stage, criterion, conclusions = 4) {
  await stage.closeTabs();
  await clearTheFloor(stage.service);
  const [labeler, colleague] = await stage.service.addLabelers(2);
  const records = spreadDataset(6, conclusions);
  const batch = await openBatch(stage.service, records, { criteria: [criterion] });

  const requests = [];
  const page = await stage.open(labeler.invite_url, (tab) =>
    tab.on('request', (request) => requests.push(request.url().split('/').at(-1))),
  );
  await heading(page, 'Ready when you are').waitFor();

  return {
    page,
    labeler,
    colleague,
    batch,
    sent: (action) => requests.filter((each) => each === action).length,
    async work() {
      const { people } = await stage.service.operator.get(batch);
      return people.find(({ id }) => id === labeler.id);
    },
  };
}

/** Does something, and waits for the task that it brings. */
async function untilNextTask(page, act) {
  const before = await page.$('.task');
  await act();
  await before?.waitForElementState('hidden');
  await page.locator('main[aria-busy=false] .task').waitFor();
}

/** Playwright's own keyboard knows only the US layout. */
async function rawKeyboard(page) {
  const devtools = await page.context().newCDPSession(page);
  return (key, code, more = {}) =>
    devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, code, ...more });
}

const start = (page) => untilNextTask(page, () => press(page, 'Enter'));
const restatement = (page) => page.getByLabel('Restate it');
const stored = (page) => page.evaluate('JSON.stringify([localStorage, sessionStorage])');

describeInBrowser('labeling', (stage) => {
  test('no task is taken unasked: not on opening, nor by "submit and stop", nor on reloading', async () => {
    const { page, sent, work } = await scene(stage, 'atomicity');
    expect(sent('next')).toBe(0);

    await start(page);
    await press(page, '1', 's');
    await page.getByText('Your answer is saved.').waitFor();
    await page.reload();
    await heading(page, 'Ready when you are').waitFor();

    expect(sent('next')).toBe(1);
    expect(await work()).toMatchObject({ answers: 1, leased: 0 });
  });

  test('a draft survives a reload and a lost reply, holds no task text, and goes when answered', async () => {
    const { page, work } = await scene(stage, 'decontextuality');
    await start(page);
    await page.keyboard.type('large bags');
    await page.reload();
    expect(await restatement(page).inputValue()).toBe('large bags');
    expect(await stored(page)).not.toContain('Statement');

    const failures = [
      (route) => route.abort(),
      (route) => route.fulfill({ status: 503 }),
      (route) => route.fetch().then(() => route.abort()),
    ];
    await page.route('**/answer', (route) => failures.shift()?.(route) ?? route.continue());
    await untilNextTask(page, async () => {
      await press(page, 'Control+Enter');
      await page.getByText('Reconnecting').waitFor();
    });

    expect(failures).toEqual([]);
    expect(await work()).toMatchObject({ answers: 1, laters: 0 });
    expect(await stored(page)).not.toContain('large bags');
  });

  test('the end of the first round is not shown as the end of the work', async () => {
    const { page } = await scene(stage, 'decontextuality', 1);
    await page.getByText('1 left in round one').waitFor();

    await start(page);
    await page.keyboard.type('large bags');
    await press(page, 'Escape', 's');
    await page.getByText('Round one done; more may come').waitFor();
  });

  test('a held key, a double press and a double click each act once', async () => {
    const { page, sent, work } = await scene(stage, 'atomicity', 6);
    await start(page);

    await untilNextTask(page, () => page.keyboard.down('l'));
    await page.keyboard.down('l');
    await page.keyboard.up('l');
    expect(sent('later')).toBe(1);

    // The second press carries its own time, however slowly this test runs.
    const strike = await rawKeyboard(page);
    await press(page, 'x');
    const timestamp = Date.now() / 1000;
    await untilNextTask(page, () => strike('l', 'KeyL', { timestamp }));
    await strike('l', 'KeyL', { timestamp: timestamp + 0.15 });

    await untilNextTask(page, () => press(page, '1', 'Enter'));
    await press(page, 'Enter');
    await press(page, '2');
    await untilNextTask(page, () => button(page, 'Submit').dblclick());

    // The second click of a slow double click arrives on the next task.
    await button(page, 'Later').hover();
    await untilNextTask(page, () => page.mouse.down().then(() => page.mouse.up()));
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });

    expect(await work()).toMatchObject({ answers: 2, laters: 3 });
    expect([sent('answer'), sent('later')]).toEqual([2, 3]);
  });

  test('shortcuts work on other layouts, and leave an IME and the browser alone', async () => {
    const { page, sent } = await scene(stage, 'temporal');
    const devtools = await page.context().newCDPSession(page);
    const strike = await rawKeyboard(page);
    await start(page);

    await strike('l', 'KeyL', { modifiers: 2 });
    await strike('&', 'Digit1');
    expect(await page.getByRole('radio').first().isChecked()).toBe(true);

    await strike('é', 'Digit2');
    await devtools.send('Input.imeSetComposition', {
      text: 'さん',
      selectionStart: 2,
      selectionEnd: 2,
    });
    await strike('Enter', 'Enter', { windowsVirtualKeyCode: 229 });
    await devtools.send('Input.insertText', { text: '三月' });
    expect(await page.getByLabel('When was it true?').inputValue()).toBe('三月');
    expect([sent('answer'), sent('later')]).toEqual([0, 0]);

    await press(page, 'Escape');
    await strike('п', 'KeyG');
    await heading(page, 'Temporal validity').waitFor();
  });

  test('amend last keeps the task in hand, and recusing needs a reason', async () => {
    const { page, batch, work } = await scene(stage, 'atomicity');
    await start(page);
    await untilNextTask(page, () => press(page, '1', 'Enter'));

    await untilNextTask(page, () => press(page, '7', 'a'));
    expect(await page.getByRole('radio', { name: '1' }).isChecked()).toBe(true);
    await untilNextTask(page, () => press(page, 'm', '1', '2', 'Enter'));
    expect(await page.getByRole('radio', { name: '7' }).isChecked()).toBe(true);

    await press(page, 'r', 'Enter');
    await page.keyboard.type('I wrote it');
    await untilNextTask(page, () => press(page, 'Enter'));

    const { labels } = await stage.service.operator.get(`${batch}/export?partial=true`);
    expect(labels).toMatchObject([{ responses: [{ answer: { count: 12 }, amended: true }] }]);
    expect(await work()).toMatchObject({ answers: 1, recusals: 1 });
  });

  test('a draft in a second tab never overwrites the answer, and stays on screen', async () => {
    const { page, labeler } = await scene(stage, 'decontextuality');
    await start(page);
    await page.keyboard.type('A late thought');
    await answer(labeler, await nextTask(labeler), { restatement: 'The first' });

    await press(page, 'Control+Enter');
    await page.getByText('what you entered was not recorded').waitFor();
    expect(await restatement(page).inputValue()).toBe('A late thought');
    expect((await labeler.get('/api/me/latest-answer')).answer.restatement).toBe('The first');
    await untilNextTask(page, () => press(page, 'Escape', 'n'));
  });

  test('an empty queue says why, and wakes only in view and unless stopped', async () => {
    const { page, colleague, sent } = await scene(stage, 'decontextuality', 1);
    const setVisibility = (value) =>
      page.evaluate(`
        Object.defineProperty(document, 'visibilityState', { value: '${value}', configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      `);
    const blind = await nextTask(colleague);
    await press(page, 'Enter');
    await heading(page, 'Waiting for the others').waitFor();

    await setVisibility('hidden');
    const whenHidden = sent('next');
    await pause(POLL_MS);
    expect(sent('next')).toBe(whenHidden);

    await answer(colleague, blind);
    await untilNextTask(page, () => setVisibility('visible'));
    await press(page, 'f');
    await page.keyboard.type('IN C');
    await page.getByText('1 of 1').waitFor();
    expect(await page.locator('mark.current').textContent()).toBe('in c');

    await press(page, 'Escape', '1', 'Enter');
    await heading(page, 'All done').waitFor();
    await press(page, 's');
    await heading(page, 'Ready when you are').waitFor();
    const whenStopped = sent('next');
    await pause(POLL_MS);
    expect(sent('next')).toBe(whenStopped);
  });
});

describeInBrowser(
  'a short lease',
  (stage) => {
    test('activity renews it, and an answer after it has lapsed still counts', async () => {
      const { page, sent, work } = await scene(stage, 'decontextuality');
      await start(page);
      while (sent('heartbeat') < 4) {
        await page.keyboard.type('on ', { delay: 100 });
      }
      expect(await work()).toMatchObject({ leased: 1 });

      while ((await work()).leased > 0) {
        await pause(200);
      }
      await page.keyboard.type('and on');
      await page.getByText('You were away for a while').waitFor();
      await untilNextTask(page, () => press(page, 'Control+Enter'));
      expect(await work()).toMatchObject({ answers: 1 });
    });

    test('a draft outlives it, for when the task comes back', async () => {
      const { page, work } = await scene(stage, 'decontextuality');
      await start(page);
      await page.keyboard.type('Half a thought');
      while ((await work()).leased > 0) {
        await pause(200);
      }

      await page.reload();
      await heading(page, 'Ready when you are').waitFor();
      await start(page);
      expect(await restatement(page).inputValue()).toBe('Half a thought');
    });
  },
  { FALINKS_LEASE_MINUTES: '0.06' },
);
