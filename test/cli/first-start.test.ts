import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { expect, test, vi } from 'vitest';
import { outcomeOf } from '../support/client.js';
import { Browser } from '../support/operators.js';
import { apiKey, buyerSecret } from '../support/servers/onrush.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { expectFirstClaimToWin, statusWithKey } from './first-claim.js';
import { scratchFolder, serveBy } from './scratch.js';
import { onrush, runScript } from './shell.js';

skipWithoutPackage('curl');

const serve = `${onrush} serve`;
const onTerminal = `node --import 'data:text/javascript,process.stdout.isTTY=true' ${serve}`;
const secretsFile = (folder) => join(folder, 'onrush-data/secrets.env');
const secretsIn = (folder) => parseEnv(readFileSync(secretsFile(folder), 'utf8'));
const printed = (server, pattern) => vi.waitFor(() => pattern.exec(server.output())[1], 30_000);

async function welcomeOnTerminal(folder) {
  const server = await serveBy(onTerminal, folder);
  await printed(server, /(is listening)/);
  return server.terminate();
}

test('the first start makes two secrets that only their owner can read, and later starts keep them', async () => {
  const folder = scratchFolder();
  await (await serveBy(serve, folder)).terminate();
  const secrets = secretsIn(folder);
  const long = expect.stringMatching(/^\S{32,}$/);
  expect(secrets).toEqual({ ONRUSH_API_KEY: long, ONRUSH_BUYER_SECRET: long });
  expect(secrets.ONRUSH_API_KEY).not.toBe(secrets.ONRUSH_BUYER_SECRET);
  expect(statSync(secretsFile(folder)).mode & 0o777).toBe(0o600);

  const { url } = await serveBy(serve, folder);
  expect(secretsIn(folder)).toEqual(secrets);
  expect(await statusWithKey(url, secrets.ONRUSH_API_KEY)).toBe(200);
});

test('first starts at the same moment agree on the secrets', async () => {
  const folder = scratchFolder();
  const servers = await Promise.all([serveBy(serve, folder), serveBy(serve, folder)]);
  for (const { url } of servers) expect(await statusWithKey(url, secretsIn(folder).ONRUSH_API_KEY)).toBe(200);
  expect(readdirSync(join(folder, 'onrush-data')).filter((name) => name.startsWith('secrets'))).toEqual([
    'secrets.env',
  ]);
});

test('secrets that were given are not written to disk', async () => {
  const folder = scratchFolder();
  await serveBy(serve, folder, { ONRUSH_API_KEY: apiKey, ONRUSH_BUYER_SECRET: buyerSecret });
  expect(readdirSync(join(folder, 'onrush-data'))).not.toContain('secrets.env');
});

test.each([
  ['by default', '', {}],
  ['with --data-dir', '--data-dir "my data"', {}],
  ['with ONRUSH_DATA_DIR', '', { ONRUSH_DATA_DIR: 'elsewhere' }],
])('the commands that the first start prints win an order: %s', async (_, flags, variables) => {
  const folder = join(scratchFolder(), "the shop's $folder");
  mkdirSync(folder);
  await expectFirstClaimToWin(await serveBy(`${serve} ${flags}`, folder, variables));
});

test('no secret or token is in output that goes to no terminal, even at the debug level', async () => {
  const folder = scratchFolder();
  const server = await serveBy(`${serve} --log-level debug`, folder);
  await expectFirstClaimToWin(server);
  const { output } = await server.terminate();
  for (const secret of [...Object.values(secretsIn(folder)), 'Bearer eyJ', '/console/link#'])
    expect(output).not.toContain(secret);
});

test('a terminal is shown the secrets at the first start alone', async () => {
  const folder = scratchFolder();
  const first = await welcomeOnTerminal(folder);
  const second = await welcomeOnTerminal(folder);
  for (const secret of Object.values(secretsIn(folder))) {
    expect(first.stdout).toContain(secret);
    expect(first.stderr + second.output).not.toContain(secret);
  }
});

test('a terminal is shown one link that makes the owner, for a group of processes too, until there is an owner', async () => {
  const folder = scratchFolder();
  const server = await serveBy(`${onTerminal} --processes 2`, folder);
  const link = await printed(server, /one-time link: (\S+)\n/);
  expect((await fetch(link)).status).toBe(200);
  expect(await outcomeOf(new Browser(server).accept(link, { name: 'owner' }))).toBe(201);
  expect((await server.terminate()).output.match(/link#/g)).toHaveLength(1);
  expect((await welcomeOnTerminal(folder)).output).not.toContain('Owner:');
});

test('other output names the command that prints the link', async () => {
  const folder = scratchFolder();
  const server = await serveBy(`${serve} --data-dir "my data"`, folder);
  const { stdout } = await runScript(await printed(server, /one-time link, run: (.+)\n/), scratchFolder());
  expect(stdout).toContain(`${server.url}/console/link#`);
  expect(await outcomeOf(new Browser(server).accept(stdout, { name: 'owner' }))).toBe(201);
});
