import { describe, expect, test } from 'vitest';
import { eventually, until } from '../support/eventually.js';
import { scrape } from '../support/metrics.js';
import { useOnrush } from '../support/running-onrush.js';
import { findFreePort, loopback } from '../support/servers/free-port.js';
import { accept, answerWith, subscribe, useReceivers } from './receivers.js';

const { shop, servers } = useOnrush();
const startReceiver = useReceivers();

describe.concurrent('a webhook receiver', () => {
  test('that is dead shows in the log and the metrics, until it is back', async () => {
    const port = await findFreePort();
    const subscription = await subscribe(shop, { url: `http://${loopback}:${port}/hook?key=hush` });
    const figureOf = async (name) =>
      (await scrape(servers[0]))[`onrush_subscription_${name}{subscription="${subscription.id}"}`];
    expect(await figureOf('failing_seconds')).toBe(0);

    const orders = await subscription.hold(50);
    await until(async () => expect(await figureOf('failing_seconds')).toBeGreaterThan(0));
    expect(await figureOf('backlog')).toBeGreaterThan(0);
    expect(servers[0].output()).toMatch(
      new RegExp(`"warn".*Subscription ${subscription.id} is not taking its events.*ECONNREFUSED`),
    );
    expect(servers[0].output()).not.toContain('hush');

    await (await startReceiver(accept, { port })).untilTaken(orders);
    await until(async () => expect(await figureOf('failing_seconds')).toBe(0));
  });

  test.for([
    ['in seconds', () => '600'],
    ['as a date', () => new Date(Date.now() + 600_000).toUTCString()],
  ])('is not called with an event again before its Retry-After, %s', async ([, header]) => {
    const receiver = await startReceiver(answerWith(500, '', { 'retry-after': header() }));
    const subscription = await subscribe(shop, { url: receiver.url });
    await subscription.hold();
    const [{ lastAttemptAt, nextAttemptAt }] = await subscription.untilFailures([{ attempts: 1 }]);
    expect((Date.parse(nextAttemptAt) - Date.parse(lastAttemptAt)) / 60_000).toBeCloseTo(10, 0);
  });

  test('that is overloaded gets no other event either before its Retry-After', async () => {
    const calledAt = [];
    const receiver = await startReceiver((response) =>
      (calledAt.push(performance.now()) === 1 ? answerWith(429, '', { 'retry-after': '3' }) : accept)(response),
    );
    const subscription = await subscribe(shop, { url: receiver.url, concurrency: 1 });
    await receiver.untilTaken(await subscription.hold(3));
    expect(calledAt[1] - calledAt[0]).toBeGreaterThanOrEqual(3000);
  });

  test('that answers 410 has its subscription paused, and misses nothing once that is resumed', async () => {
    const receiver = await startReceiver(answerWith(410));
    const subscription = await subscribe(shop, { url: receiver.url, concurrency: 1 });
    const orders = await subscription.hold(5);
    await eventually(() => shop.read(subscription.path), { paused: true });
    expect(receiver.calls).toHaveLength(1);
    expect(servers[0].output()).toContain(`Subscription ${subscription.id} is being paused. The receiver answered 410`);

    receiver.answer = accept;
    await subscription.edit({ paused: false });
    await receiver.untilTaken(orders);
  });
});
