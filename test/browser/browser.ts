import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { startTestService } from '../support/service.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const MISSING = 'Chromium is not on PATH, and CHROMIUM_PATH does not name it.';
const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');

const executablePath =
  process.env.CHROMIUM_PATH ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

/** A real service and a real browser. Each tab is a profile of its own. */
class Stage {
  service;
  browser;
  /** Uncaught errors and breaches of the content security policy, from any tab. */
  complaints = [];

  async open(address, prepare?) {
    const context = await this.browser.newContext();
    const page = await context.newPage();
    page.on('pageerror', (error) => this.complaints.push(error.message));
    page.on('console', (message) => {
      if (/Content Security Policy/i.test(message.text())) {
        this.complaints.push(message.text());
      }
    });
    await prepare?.(page);
    await page.goto(new URL(address, this.service.url).href);
    return page;
  }

  async closeTabs() {
    await Promise.all(this.browser.contexts().map((context) => context.close()));
  }
}

export function describeInBrowser(name, define, env = {}) {
  if (!executablePath) {
    if (process.env.CI === 'true') {
      throw new Error(MISSING);
    }
    process.stderr.write(`\n*** SKIPPED the browser tests of ${name}. ${MISSING} ***\n\n`);
  }

  (executablePath ? describe : describe.skip)(name, () => {
    const stage = new Stage();

    beforeAll(async () => {
      stage.service = await startTestService(env);
      stage.browser = await chromium.launch({
        executablePath,
        args: ['--disable-gpu', '--disable-quic'],
      });
    });
    afterEach(() => expect(stage.complaints.splice(0)).toEqual([]));
    afterAll(() => Promise.all([stage.browser?.close(), stage.service?.stop()]));

    define(stage);
  });
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

export const heading = (scope, name) => scope.getByRole('heading', { name, exact: true });

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
}

/** What axe finds to be serious or critical, in the light and the dark scheme. */
export async function seriousViolations(page) {
  if (!(await page.evaluate('"axe" in window'))) {
    await page.evaluate(await readFile(AXE, 'utf8'));
  }
  const found = [];
  for (const [colorScheme, runOnly] of [['dark', ['color-contrast']], ['light']]) {
    await page.emulateMedia({ colorScheme });
    // Without preloading, axe itself stays within the page's policy.
    const options = JSON.stringify({ runOnly, iframes: false, preload: false });
    const { violations } = await page.evaluate(`axe.run(${options})`);
    for (const { id, impact, nodes } of violations) {
      if (impact === 'serious' || impact === 'critical') {
        found.push(`${colorScheme} ${id}: ${nodes.map(({ html }) => html).join(' ')}`);
      }
    }
  }
  return found;
}
