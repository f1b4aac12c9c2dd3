import '../support/long-timeouts.js';
import { expect, test, vi } from 'vitest';
import { redisLocks } from '../../src/toolkit/lock/redis-locks.js';
import { atOnce, describeLockContract } from './lock-contract.js';
import { shareRedis } from './shared-redis.js';

const server = shareRedis();

async function open(context) {
  const { redis, proxy } = await server.connect(context, 'shop');
  return { redis, locks: redisLocks(redis), cutOff: proxy.fallSilent };
}

describeLockContract({ open, remove: (name) => server.command('del', `shop:{${name}}:lock`) });

test('taking, being refused and releasing cost one call each', async (context) => {
  const { redis, locks } = await open(context);
  const run = vi.spyOn(redis, 'run');
  const lease = await locks.acquire('counted', atOnce('ann'));
  await locks.acquire('counted', atOnce('bob'));
  await lease.release();
  expect(run).toHaveBeenCalledTimes(3);
});

test('the scripts may run twice, and act for the holder alone', async (context) => {
  const { redis } = await open(context);
  const answers = [];
  const steps = 'take ann,take ann,take bob,renew bob,release bob,renew ann,release ann,release ann,renew ann';
  for (const [verb, id] of steps.split(',').map((step) => step.split(' '))) {
    const script = redis.script(new URL(`../../src/toolkit/lock/${verb}-lock.lua`, import.meta.url));
    answers.push(await script(['twice'], [id, 60_000]));
  }
  expect(answers.slice(0, 6)).toEqual([1, 1, 0, 0, 0, 1]);
  expect(answers.slice(7)).toEqual([0, 0]);
});
