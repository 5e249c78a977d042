/* global document, MutationObserver, window */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { openBatch } from '../support/datasets.js';
import { median, repeat } from '../support/measures.js';
import { row } from '../support/rows.js';
import { Service } from '../support/service.js';

const WORK = 'Key press to next task in the browser';
const WARM_UP_ROUNDS = 5;

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env.CHROMIUM_PATH ?? candidates.find((path) => existsSync(path));
}

/** Runs in the page: times the next key press, until another task has been laid out. */
function startStopwatch() {
  const shown = document.querySelector('.task');
  let pressedMs;
  window.elapsedMs = undefined;
  window.addEventListener('keydown', ({ timeStamp }) => (pressedMs = timeStamp), {
    once: true,
    capture: true,
  });

  new MutationObserver((_changes, observer) => {
    const task = document.querySelector('.task');
    if (task && task !== shown && task.offsetHeight > 0) {
      window.elapsedMs = performance.now() - pressedMs;
      observer.disconnect();
    }
  }).observe(document.body, { childList: true, subtree: true });
}

/** Runs in the page: times the two requests that the key press stands for. */
async function timeBareRequests(token) {
  const post = async (path, body) => {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(`/api/${path}`, { method: 'POST', headers, body });
    if (!response.ok) {
      throw new Error(`${path} gave ${response.status}.`);
    }
    return response.json();
  };

  const { task } = await post('queue/next');
  const startMs = performance.now();
  await post(`leases/${task.lease}/answer`, '{"count":1}');
  await post('queue/next');
  return performance.now() - startMs;
}

async function timeKeyPress(page) {
  await page.keyboard.press('1');
  await page.evaluate(startStopwatch);
  await page.keyboard.press('Enter');
  const elapsed = await page.waitForFunction(() => window.elapsedMs, null, { polling: 50 });
  return elapsed.jsonValue();
}

async function timeRounds(service, page) {
  const rounds = WARM_UP_ROUNDS + service.bench.scaled(50, 10);
  const [typist, caller] = await service.addLabelers(2);
  await openBatch(service, 'browser', { pairs: 1000, responses: 1, criteria: ['atomicity'] });

  await page.goto(new URL(`/#token=${typist.token}`, service.url).href);
  await page.getByRole('heading', { name: 'Ready when you are' }).waitFor();
  await page.keyboard.press('Enter');
  await page.waitForSelector('.task');

  const times = await repeat(rounds, async () => ({
    keyMs: await timeKeyPress(page),
    bareMs: await page.evaluate(timeBareRequests, caller.token),
  }));
  return times.slice(WARM_UP_ROUNDS);
}

export async function browser(bench) {
  const executablePath = findChromium();
  if (!executablePath) {
    return [{ work: `${WORK} (Chromium is not on PATH)`, result: 'not measured' }];
  }

  const { chromium } = await import('playwright-core');
  const args = ['--disable-gpu', '--disable-quic'];
  const launched = await chromium.launch({ executablePath, args, handleSIGINT: false });
  const times = await Service.inEmptyWorkspace(bench, 'browser', async (service) =>
    timeRounds(service, await launched.newPage()),
  ).finally(() => launched.close());

  return [
    row(WORK, {
      measured: median(times.map(({ keyMs }) => keyMs)),
      baseline: median(times.map(({ bareMs }) => bareMs)),
      unit: 'ms',
      against: 'its bare requests',
      atMost: 3,
    }),
  ];
}
