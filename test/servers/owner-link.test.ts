import { expect, test } from 'vitest';
import { scratchFolder } from '../cli/scratch.js';
import { launchScript } from '../cli/shell.js';
import { createDatabase } from '../support/servers/databases.js';
import { startMysqlOrMariadb } from '../support/servers/mysql.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { own, serve } from './starts.js';

skipWithoutPackage('mariadb-server');

/** Starts Onrush on the database, and gives what runs its printed command in a new terminal. */
async function printedCommandFor(databaseUrl: string) {
  const { server } = await serve(databaseUrl);
  await expect.poll(server.output).toContain('operators link');
  expect(server.output()).not.toContain('throwaway');
  const command = /for a one-time link, run: (.*)/.exec(server.output())[1];
  return (variables = {}) => launchScript(command, scratchFolder(), variables).exited;
}

const link = { code: 0, stdout: expect.stringContaining('/console/') };

test('the printed command names the variable until it is set, and then works on MySQL', async () => {
  const url = await createDatabase((await own(startMysqlOrMariadb())).url);
  const run = await printedCommandFor(url);
  expect(await run()).toMatchObject({ stdout: '', stderr: expect.stringContaining('ONRUSH_DATABASE_URL: set it to') });
  expect(await run({ ONRUSH_DATABASE_URL: url })).toMatchObject(link);
});

test('the printed command finds a SQLite file that only the variable named', async () => {
  const run = await printedCommandFor(`sqlite:${scratchFolder()}/the shop's.db`);
  expect(await run()).toMatchObject(link);
});
