import { expect, test } from 'vitest';
import { own, serve } from '../servers/starts.js';
import { behindProxy, newOperator } from '../support/operators.js';
import { createDatabase } from '../support/servers/databases.js';
import { startPostgres } from '../support/servers/postgres.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { expectAccessible, useBrowser } from './browser.js';
import { desk } from './console-visits.js';

skipWithoutPackage('postgresql');
const { newPage } = useBrowser();

test('the health screen says when commits are not durable', { timeout: 240_000 }, async () => {
  const postgres = await own(startPostgres({ settings: { fsync: 'off' } }));
  const { server, shop } = await serve(await createDatabase(postgres.url), behindProxy);
  const { browser } = await newOperator(shop, 'viewer');
  const page = await newPage(desk);
  await page.context().addCookies([...browser.cookies].map(([name, value]) => ({ name, value, url: server.url })));
  await page.goto(`${server.url}/console/#/health`);
  expect(await page.getByRole('alert').textContent()).toContain('not durable, as the database has fsync=off');
  await expectAccessible(page);
});
