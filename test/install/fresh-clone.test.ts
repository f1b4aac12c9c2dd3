import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { expectFirstClaimToWin } from '../cli/first-claim.js';
import { serveBy } from '../cli/scratch.js';
import { projectRoot, runScript } from '../cli/shell.js';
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

const textOf = (page) => readFileSync(join(projectRoot, page), 'utf8');
const pages = ['README.md', 'README.zh-CN.md', ...readdirSync(join(projectRoot, 'docs')).map((name) => `docs/${name}`)];

test.each(pages.filter((page) => page.endsWith('.md') && textOf(page).includes('```sh\n')))(
  'the commands of %s work as shown',
  async (page) => {
    const { url } = await serveBy('npm start', clone.path);
    expect(await runPage(textOf(page), clone.path, new URL(url).port)).toBeGreaterThan(0);
  },
);
