import { heading, press } from './browser.js';

export const MARKUP = '<img src=x onerror=alert(1)><b id="injected">bold</b>';

/** The keys for each page, ending with the one that submits. `nth` counts the page's answers. */
const KEYSTROKES = {
  async 'decontextuality.interpret'(page) {
    await page.keyboard.type('Ana left?? ');
    await page.keyboard.insertText(MARKUP);
    await press(page, 'Enter', 'i', 't', 'Enter', 'w', 'h', 'o', 'Enter', 'Control+Enter');
  },
  'decontextuality.adjudicate': (page) => press(page, '3', 'Enter'),
  async 'temporal.anchor'(page) {
    await press(page, '2');
    await page.keyboard.type('2026-03 to 2026-04');
    await page.getByText('A range: March 2026 to April 2026').waitFor();
    await press(page, 'Enter');
  },
  'temporal.adjudicate': (page) => press(page, '1', 'Enter'),
  // The first two labelers disagree, and the third breaks the tie.
  'atomicity.count': (page, nth) => press(page, nth === 0 ? '1' : '2', 'Enter'),
  'entailment.split': (page) => press(page, 'a', 'Enter', 'g', 'Enter', 'Control+Enter'),
  'entailment.verdict': (page) => press(page, '2', 'k', '1', '3', 'Enter'),
  'triviality.informativeness': (page) => press(page, '1', 'Enter'),
  'triviality.execution': (page) => press(page, '2', '1', '2', '1', '2', 'Enter'),
};

/** What those keys must add up to. */
export const INTENDED_ANSWERS = {
  'decontextuality.interpret': {
    restatement: `Ana left [GUESS] ${MARKUP}`,
    unresolved: [{ term: 'it', missing: 'who' }],
  },
  'decontextuality.adjudicate': { verdict: 'wrong-claim' },
  'temporal.anchor': { requires_time: true, time: '2026-03 to 2026-04' },
  'temporal.adjudicate': { verdict: 'match' },
  'entailment.split': { claims: ['a', 'g'] },
  'entailment.verdict': { statuses: { 0: 'supported', 1: 'over-inferred' } },
  'triviality.informativeness': { informative: true },
  'triviality.execution': { derivable: { 0: false, 1: true, 2: false, 3: true, 4: false } },
};

/** Answers until the batch is done, with no mouse. `inspect` sees the first task of each kind. */
export async function labelByKeyboard(page, servedKinds, inspect) {
  await heading(page, 'Ready when you are').waitFor();
  await press(page, 'Enter');

  for (;;) {
    const shown = await page.waitForSelector('.task, h1:text-is("All done")', { timeout: 100_000 });
    const kind = await shown.getAttribute('data-kind');
    if (!kind) {
      return;
    }
    const nth = servedKinds.filter((each) => each === kind).length;
    servedKinds.push(kind);
    if (nth === 0) {
      await inspect(page, kind);
    }
    await KEYSTROKES[kind](page, nth);
    await shown.waitForElementState('hidden');
  }
}
