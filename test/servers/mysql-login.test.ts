import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { until } from '../support/eventually.js';
import { type Certificate, createCertificate } from '../support/servers/certificate.js';
import { createDatabase, queryOnce } from '../support/servers/databases.js';
import { startMysqlOrMariadb } from '../support/servers/mysql.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { expectNoTables, expectRefusal, expectToSell, own, restart } from './starts.js';

const installed = skipWithoutPackage('mariadb-server', 'openssl');

/** MySQL makes itself a certificate unless it is told to do without TLS. MariaDB 10 has none to start with. */
const withoutTls = { 'loose-auto-generate-certs': 'OFF', 'tls-version': '' };

test.for([
  ['as it is installed', {}],
  ['without TLS', withoutTls],
])('a password logs in to a server %s that has just started, and again after a restart', async ([, settings]) => {
  const server = await own(startMysqlOrMariadb({ settings }));
  const url = await createDatabase(server.url);
  await restart(server);
  const { shop, buyer } = await expectToSell(url);
  await restart(server);
  await until(async () => buyer().win(await shop.create(flashSale())));
});

test('a URL that asks for TLS never gets plain text', async () => {
  const url = await createDatabase((await own(startMysqlOrMariadb({ settings: withoutTls }))).url);
  for (const query of ['ssl-mode=REQUIRED', 'ssl-mode=verify_identity', 'ssl=true', 'ssl={"rejectUnauthorized":false}'])
    await expectRefusal(`${url}?${query}`, 'does not support secure connection');
  await expectNoTables(url);
});

function useServerNamed(names: string) {
  const given = {} as { url: string; certificate: Certificate; stop(): Promise<void> };
  if (!installed) return given;
  beforeAll(async () => {
    const certificate = await createCertificate(names);
    const server = await startMysqlOrMariadb({ certificate });
    Object.assign(given, { certificate, url: await createDatabase(server.url), stop: server.stop });
    // From here on, a login that works has used TLS.
    await queryOnce(server.url, 'SET GLOBAL require_secure_transport = ON');
  });
  afterAll(() => given.stop());
  return given;
}

/** Each way to have the certificate checked, with its variables. */
const checks = {
  "the driver's form": ({ cert }) => ['ssl={"rejectUnauthorized":true}', { NODE_EXTRA_CA_CERTS: cert }],
  'an authority in that form': ({ cert }) => [
    `ssl=${encodeURIComponent(JSON.stringify({ ca: readFileSync(cert, 'utf8') }))}`,
  ],
  VERIFY_IDENTITY: ({ cert }) => [`ssl-mode=VERIFY_IDENTITY&ssl-ca=${cert}`],
  'an authority alone': ({ cert }) => [`ssl-ca=${cert}`],
};

describe("with a certificate for the server's address", () => {
  const given = useServerNamed('IP:127.0.0.1');

  test.for(Object.keys(checks))('%s accepts it, and not under a host name that it lacks', async (name) => {
    const [query, env] = checks[name](given.certificate);
    await expectToSell(`${given.url}?${query}`, env);
    await expectRefusal(`${given.url.replace('127.0.0.1', 'localhost')}?${query}`, 'does not match', env);
  });

  test.for(['', '?ssl-mode=REQUIRED'])('the query %j takes TLS without a check', (query) =>
    expectToSell(given.url + query),
  );

  test('an unknown authority is refused, with the option that names one', () =>
    expectRefusal(`${given.url}?ssl-mode=VERIFY_IDENTITY`, /self.signed.*ssl-ca/));
});

describe('with a trusted certificate for other hosts', () => {
  const given = useServerNamed('DNS:localhost,DNS:other.example');

  test.for(Object.keys(checks))('%s refuses it', async (name) => {
    const [query, env] = checks[name](given.certificate);
    await expectRefusal(`${given.url}?${query}`, 'does not match', env);
  });

  test('VERIFY_CA checks the authority alone', async () => {
    await expectToSell(`${given.url}?ssl-mode=VERIFY_CA&ssl-ca=${given.certificate.cert}`);
    await expectRefusal(`${given.url}?ssl-mode=VERIFY_CA&ssl-ca=${(await createCertificate()).cert}`, /self.signed/);
  });
});
