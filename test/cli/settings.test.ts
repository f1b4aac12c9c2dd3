import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loopback } from '../support/servers/free-port.js';
import { apiKey, buyerSecret, runOnrush } from '../support/servers/onrush.js';
import { statusWithKey } from './first-claim.js';
import { scratchFolder, serveBy, takenPort } from './scratch.js';
import { onrush } from './shell.js';

const password = 'hunter2';
const defaults = { ONRUSH_PORT: '0', ONRUSH_DATABASE_URL: undefined };

async function expectRefusedStart(naming, { args = [], env = {}, dataDir = undefined }) {
  const { code, stdout, stderr } = await runOnrush(['serve', ...args], { dataDir, env: { ...defaults, ...env } });
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toContain(naming);
  expect(stderr).not.toMatch(/^\s+at /m);
  for (const secret of [password, apiKey, buyerSecret]) expect(stderr).not.toContain(secret);
}

test.each([
  ['ONRUSH_HOST', 'two words'],
  ['ONRUSH_HOST', ''],
  ['ONRUSH_PORT', 'http'],
  ['ONRUSH_PORT', '65536'],
  ['ONRUSH_PORT', '-1'],
  ['ONRUSH_PORT', ''],
  ['ONRUSH_DATABASE_URL', ''],
  ['ONRUSH_DATABASE_URL', 'sqlite::memory:'],
  ['ONRUSH_DATABASE_URL', `oracle://shop:${password}@${loopback}/shop`],
  ['ONRUSH_DATABASE_URL', `postgres://shop:${password}#1@${loopback}/shop`],
  ['ONRUSH_REDIS_URL', `redis+sentinel://:${password}@${loopback}`],
  ['ONRUSH_AMQP_URL', `amqp://shop:${password}#1@${loopback}`],
  ['ONRUSH_AMQP_URL', `http://shop:${password}@${loopback}`],
  ['ONRUSH_AMQP_URL', `amqp:${password}`],
  ['ONRUSH_ZOOKEEPER_URL', `zookeeper://:${password}@${loopback}`],
  ['ONRUSH_ROLE', 'leader'],
  ['ONRUSH_PROCESSES', '0'],
  ['ONRUSH_ADVERTISE', 'sales-1:80; include other.conf'],
  ['ONRUSH_DATA_DIR', ''],
  ['ONRUSH_API_KEY', password],
  ['ONRUSH_API_KEY', `${password} `.repeat(8)],
  ['ONRUSH_PREVIOUS_API_KEY', password],
  ['ONRUSH_BUYER_SECRET', password],
  ['ONRUSH_LOG_LEVEL', 'loud'],
])('%s=%j stops the start with a message that names it and shows no secret', (variable, value) =>
  expectRefusedStart(variable, { env: { [variable]: value } }),
);

test('a wrong flag stops the start, though its variable is right', () =>
  expectRefusedStart('--api-key', { args: ['--api-key', password] }));

test('a misspelt flag is named without its value', () =>
  expectRefusedStart('--api-kye', { args: [`--api-kye=${password}`] }));

test.each([
  ['PostgreSQL', (address) => `postgres://shop:${password}@${address}/shop`],
  ['MySQL', (address) => `mysql://shop:${password}@${address}/shop`],
  ['a password in the query', (address) => `postgres://${address}/shop?user=shop&password=${password}`],
  // What comes before the slash is read as the host and port.
  ['a password with a slash after its digits', (address) => `postgres://${address}/${password}@${address}/shop`],
])('a database that does not answer stops the start, and its password is not shown: %s', async (_, urlAt) => {
  const env = { ONRUSH_DATABASE_URL: urlAt(`${loopback}:${await takenPort()}`) };
  await expectRefusedStart('ONRUSH_DATABASE_URL', { env });
});

test('a port in use stops the start', async () =>
  expectRefusedStart('ONRUSH_PORT', { env: { ONRUSH_PORT: String(await takenPort()) } }));

function textFile(name, text) {
  const folder = scratchFolder();
  writeFileSync(join(folder, name), text);
  return { folder, path: join(folder, name) };
}

test('a file that is no database stops the start', () => {
  const { path } = textFile('notes.txt', 'Not a database.\n'.repeat(100));
  return expectRefusedStart('ONRUSH_DATABASE_URL', { env: { ONRUSH_DATABASE_URL: `sqlite:${path}` } });
});

test('a data folder that cannot be made stops the start', () =>
  expectRefusedStart('ONRUSH_DATA_DIR', { dataDir: textFile('data', '').path, env: { ONRUSH_API_KEY: undefined } }));

test('a short key in the secrets file stops the start', () => {
  const { folder } = textFile('secrets.env', `ONRUSH_API_KEY=${password}\n`);
  return expectRefusedStart('secrets.env', { dataDir: folder, env: { ONRUSH_API_KEY: undefined } });
});

test('a flag comes before its variable', async () => {
  const folder = scratchFolder();
  const variables = { ONRUSH_DATA_DIR: 'by-variable', ONRUSH_API_KEY: 'v'.repeat(32), ONRUSH_LOG_LEVEL: 'loud' };
  const flags = `--data-dir by-flag --api-key ${apiKey} --log-level warn`;
  const { url } = await serveBy(`${onrush} serve ${flags}`, folder, variables);

  expect(await statusWithKey(url, apiKey)).toBe(200);
  expect(await statusWithKey(url, variables.ONRUSH_API_KEY)).toBe(401);
  expect(readdirSync(folder)).toEqual(['by-flag']);
});
