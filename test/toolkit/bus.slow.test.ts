import { describe, expect, test, vi } from 'vitest';
import { LocalBus } from '../../src/toolkit/bus/local-bus.js';
import { RedisBus } from '../../src/toolkit/bus/redis-bus.js';
import { until } from '../support/eventually.js';
import { describeBusContract, untilHeard } from './bus-contract.js';
import { shareRedis } from './shared-redis.js';

describeBusContract('the local bus', () => Array(2).fill(new LocalBus()));

describe('on Redis', () => {
  const server = shareRedis();

  async function open(context) {
    const { redis, proxy } = await server.connect(context);
    const [from, to] = [new RedisBus(redis), new RedisBus(redis)];
    for (const bus of [from, to]) context.onTestFinished(() => bus.close());
    await untilHeard(from, to);
    return { from, to, redis, proxy };
  }

  describeBusContract('the bus', (context) => open(context).then(({ from, to }) => [from, to]));

  test.concurrent('a burst costs two messages, the second sent after its last signal', async (context) => {
    const { from, redis } = await open(context);
    const broadcast = vi.spyOn(redis, 'broadcast');
    const sent = () => broadcast.mock.calls.filter(([, message]) => message.endsWith('orders'));
    for (let count = 0; count < 500; count++) from.publish('orders');
    expect(sent()).toHaveLength(1);
    await until(() => expect(sent()).toHaveLength(2));
    await Promise.allSettled(broadcast.mock.results.map(({ value }) => value));
    expect(sent()).toHaveLength(2);
  });

  test.concurrent('the bus wakes its own process during an outage, and the others after it', async (context) => {
    const { from, to, proxy } = await open(context);
    proxy.close();
    await untilHeard(from, from);
    await proxy.open();
    await untilHeard(from, to);
  });

  test.concurrent('a listening connection that hangs is replaced', async (context) => {
    const { from, to, proxy } = await open(context);
    await proxy.trap('subscribe');
    await untilHeard(from, to);
  });
});
