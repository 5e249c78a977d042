import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';

export const CLI_PATH = fileURLToPath(new URL('../../apps/cli/bin/falinks.js', import.meta.url));

/** This process's environment without any setting that could point a test at real data. */
export function cleanEnvironment(additions = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(FALINKS_|OPENAI_|DATABASE_URL$|EVENTSTORE_URL$)/.test(name),
  );
  return { ...Object.fromEntries(inherited), ...additions };
}

/** Runs the built CLI, and gives its exit code and output. */
export function falinks(words, { env = {}, cwd = tmpdir() } = {}) {
  const options = { env: cleanEnvironment(env), cwd, maxBuffer: 1 << 28 };
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI_PATH, ...words], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}
