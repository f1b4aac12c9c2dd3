import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { expectFirstClaimToWin } from '../cli/first-claim.js';
import { serveBy } from '../cli/scratch.js';
import { runScript } from '../cli/shell.js';
import { manualPages, textOf } from '../manual/pages.js';
import { createTemporaryFolder } from '../support/servers/temporary-folder.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { cloneInto } from './clone.js';
import { runPage } from './manual-page.js';

skipWithoutPackage('curl');

const clone = createTemporaryFolder('clone');
beforeAll(() => cloneInto(clone.path));
beforeEach(() => rmSync(join(clone.path, 'onrush-data'), { recursive: true, force: true }));
afterAll(clone.remove);

test('npm start installs, builds and sells on SQLite, and leaves the clone clean', async () => {
  const server = await serveBy('npm start', clone.path);
  await expectFirstClaimToWin(server);
  await server.terminate();
  expect(server.output()).toMatch(/Installing.*Building.*"stopped"/s);
  expect(existsSync(join(clone.path, 'onrush-data/onrush.db'))).toBe(true);
  expect((await runScript('git status --porcelain', clone.path)).stdout).toBe('');
});

test('a second npm start neither installs nor builds', async () => {
  await runScript('npm run prestart', clone.path);
  expect((await serveBy('npm start', clone.path)).output()).not.toMatch(/Installing|Building/);
});

const pages = ['README.md', 'README.zh-CN.md', ...manualPages];

test.each(pages.filter((page) => textOf(page).includes('```sh\n')))(
  'the commands of %s work as shown',
  async (page) => {
    const { url } = await serveBy('npm start', clone.path);
    expect(await runPage(textOf(page), clone.path, new URL(url).port)).toBeGreaterThan(0);
  },
);
