import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../cli/scratch.js';
import { projectRoot } from '../cli/shell.js';
import { own, serve } from '../servers/starts.js';
import { flashSale } from '../support/campaigns.js';
import { scrape } from '../support/metrics.js';
import { startRedis } from '../support/servers/redis.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';

skipWithoutPackage('redis-server');

test("every script is written as the proxy of Alibaba Cloud's Redis demands", () => {
  const source = join(projectRoot, 'src');
  const calls = readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.lua'))
    .flatMap((path) =>
      readFileSync(join(source, path), 'utf8')
        .split(/(?=redis\.p?call)/)
        .slice(1),
    );
  // Each piece runs up to the next call, so one whose brackets never balance has that call inside it.
  const isClosed = (call: string): boolean => {
    let depth = 0;
    return (call.match(/[()]/g) ?? []).some((bracket) => (bracket === '(' ? ++depth : --depth) === 0);
  };
  expect(calls.length).toBeGreaterThan(50);
  expect(calls.filter((call) => !/^redis\.call\('(TIME'\)|\w+', KEYS\[\w+\])/.test(call) || !isClosed(call))).toEqual(
    [],
  );
});

test('a script that Redis will not run is logged, leaves the breaker closed, and loses no claim', async () => {
  const redis = await own(startRedis());
  await redis.command('ACL', 'SETUSER', 'default', '-zcard');
  const { server, shop, buyer } = await serve(`sqlite:${scratchFolder()}/onrush.db`, { ONRUSH_REDIS_URL: redis.url });
  await buyer().win(await shop.create(flashSale({ intake: 'queued' })));
  await expect.poll(server.output).toMatch(/redis rejected a call: .*can't run this command.*admit\.lua/);
  expect(await scrape(server)).toMatchObject({ 'onrush_breaker_open{dependency="redis"}': 0 });
  expect(server.output()).not.toContain('redis is not working');
});
