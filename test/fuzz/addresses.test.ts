// Only the text is read. Nothing is connected to.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkSetting } from '../../src/app/config/config.js';
import { readMysqlUrl } from '../../src/database/mysql/url.js';
import { toLogin } from '../../src/database/postgres/login.js';
import { toRedisAddress } from '../../src/toolkit/redis/redis-address.js';
import { toZookeeperAddress } from '../../src/toolkit/zookeeper/zookeeper-address.js';
import { expectEvenGrowth, fuzz, fuzzGrowth, near, opaqueIds, outcomeOf } from './fuzzing.js';

const password = 'hunter2';
const samples = {
  databaseUrl: [
    `postgres://shop:${password}@db.example:5432/onrush?sslmode=require&pgbouncer=true`,
    `mysql://shop:${password}@db.example/onrush?ssl-mode=REQUIRED&charset=utf8mb4`,
    `mariadb://shop:${password}@[::1]/onrush?ssl={"rejectUnauthorized":true}`,
    'sqlite:data/onrush.db',
  ],
  redisUrl: [
    `rediss://:${password}@cache.example/3`,
    `redis+sentinel://a.example:1,[::1]/main/2?sentinelPassword=${password}`,
  ],
  amqpUrl: [`amqps://shop:${password}@queue.example/sales?heartbeat=5`],
  zookeeperUrl: [`zk://shop:${password}@a.example,b.example:2182/shop/sales`],
  corsOrigins: ['https://shop.example, http://localhost:3000'],
  trustProxy: ['10.0.0.0/8, loopback, fd00::/8'],
};
const pieces = ['%zz', '%40', '..', '&ssl=0', '&__proto__=1', '://', ':0', ':99999'];

/** As far as a start goes before it connects. */
function read(name: string, text: string) {
  return outcomeOf(() => {
    const value = checkSetting(name as 'databaseUrl', text, name);
    if (value?.engine === 'mysql') return readMysqlUrl(value.url);
    return value?.engine === 'postgres' ? toLogin(value.url) : value;
  });
}

for (const [name, valid] of Object.entries(samples)) {
  test(`the samples of ${name} are taken`, () => {
    for (const text of valid) expect(read(name, text)).not.toBeInstanceOf(Error);
  });

  fuzz(`any ${name} is taken, or refused in a sentence`, 200, near(fc.constantFrom(...valid), pieces), (text) => {
    const outcome = read(name, text);
    if (outcome instanceof Error) expect(outcome.message).toMatch(/^(\w+ must be|The option|ssl-mode).*\.$/s);
    else expect(outcome).toBeTruthy();
  });

  fuzzGrowth(name, 10, fc.constantFrom(...valid), pieces, (text) => read(name, text));
}

test("the work on a server's address grows no faster than its host", () =>
  expectEvenGrowth(toRedisAddress, (length) => `redis://${'a'.repeat(length)}#`));

fuzz(
  'no refusal shows a password that was not encoded',
  300,
  fc.tuple(fc.constantFrom('postgres', 'mysql'), near(fc.constant('1/a?b=c'), pieces)),
  ([scheme, start]) => {
    const outcome = read('databaseUrl', `${scheme}://shop:${start}${password}@db.example/onrush`);
    if (outcome instanceof Error) expect(outcome.message).not.toContain(password);
  },
);

fuzz(
  'a MySQL URL that asks for TLS gets it, whatever else is changed',
  300,
  near(fc.constant('mysql://shop@db.example/onrush?charset=utf8mb4'), pieces),
  (start) => {
    const text = `${start}&ssl-mode=VERIFY_IDENTITY`;
    const outcome = read('databaseUrl', text);
    if (!(outcome instanceof Error) && URL.parse(text)?.search)
      expect(outcome).toMatchObject({
        mayGoPlain: false,
        options: { ssl: { rejectUnauthorized: true, verifyIdentity: true } },
      });
  },
);

const hosts = fc.array(
  fc.record({ host: fc.constantFrom('a.example', '127.0.0.1', '::1'), port: fc.integer({ min: 1, max: 65_535 }) }),
  { minLength: 1, maxLength: 3 },
);

fuzz('hosts and any password come back from their URL', 200, fc.tuple(hosts, opaqueIds), ([hosts, password]) => {
  const list = hosts.map(({ host, port }) => `${host.includes(':') ? `[${host}]` : host}:${port}`);
  const server = `shop:${encodeURIComponent(password)}@${list.join()}`;
  expect(toRedisAddress(`redis+cluster://${server}`)).toMatchObject({ hosts, username: 'shop', password });
  expect(toZookeeperAddress(`zk://${server}/a/b`)).toMatchObject({ hosts, credentials: { password }, path: '/a/b' });
});
