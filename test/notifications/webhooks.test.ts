import { Webhook } from 'standardwebhooks';
import { describe, expect, test } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';
import { idsOf, pluck } from '../support/entries.js';
import { until } from '../support/eventually.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';
import { findFreePort, loopback } from '../support/servers/free-port.js';
import { accept, answerWith, distinct, hang, onlyFor, orderIdsIn, subscribe, useReceivers } from './receivers.js';

const { shop, events, servers, database } = useOnrush({ env: { ONRUSH_LOG_LEVEL: 'debug' } });
const startReceiver = useReceivers();

async function hooked(answer, settings = {}) {
  const receiver = await startReceiver(answer);
  return { receiver, subscription: await subscribe(shop, { url: receiver.url, ...settings }) };
}

const verify = (secret, { body, headers }) => new Webhook(secret).verify(body, headers);

/** Makes an order, and gives the call that told of it. */
async function nextCall({ receiver, subscription }) {
  const [order] = await subscription.hold();
  await receiver.untilTaken([order]);
  return receiver.calls.find((call) => call.events[0].data.id === order.id);
}

describe.concurrent('webhooks', () => {
  test('a call carries the event of the feed, signed so that the standard verifier accepts it', async () => {
    const { receiver, subscription } = await hooked();
    await receiver.untilTaken(await subscription.hold(1, '买家 "é"'));
    const [call] = receiver.calls;
    const [, , held] = await events.of(subscription.campaign);

    expect(verify(subscription.secret, call)).toEqual(held);
    expect(call.headers).toMatchObject({ 'webhook-id': held.id, 'content-type': 'application/json' });
    expect(() => verify(subscription.secret, { ...call, body: `${call.body} ` })).toThrow('No matching signature');
  });

  test('only the chosen types and campaigns are sent', async () => {
    const { receiver, subscription } = await hooked(accept, { types: ['order.confirmed'] });
    await shop.sell(await shop.create(flashSale()));
    const order = await shop.sell(subscription.campaign);
    await receiver.untilTaken([order]);
    await subscription.untilCaughtUp();
    expect(distinct(receiver.taken.map(({ type, data }) => `${type} ${data.id}`))).toEqual([
      `order.confirmed ${order.id}`,
    ]);
  });

  test('a rotated secret signs beside the new one until the overlap ends', async () => {
    const hook = await hooked();
    const rotate = async (body) => (await bodyOf(shop.post(`${hook.subscription.path}/rotate-secret`, body))).secret;
    const signersOfNextCall = async (secrets) => {
      const call = await nextCall(hook);
      return secrets.map((secret) => {
        try {
          return Boolean(verify(secret, call));
        } catch {
          return false;
        }
      });
    };
    const secrets = [hook.subscription.secret, await rotate()];
    expect(await signersOfNextCall(secrets)).toEqual([true, true]);

    secrets.push(await rotate({ overlapSeconds: 1 }));
    await until(async () => expect(await signersOfNextCall(secrets)).toEqual([false, false, true]));
  });

  test('neither a secret nor the password of a URL is in a later answer or in the log', async () => {
    const receiver = await startReceiver(answerWith(500));
    const subscription = await subscribe(shop, { url: receiver.url.replace('//', '//shop:open-sesame@') });
    const { secret, ...rotated } = await bodyOf(shop.post(`${subscription.path}/rotate-secret`));
    await subscription.hold();
    const shown = JSON.stringify([
      subscription.url,
      rotated,
      await subscription.untilFailures([{ status: 500 }]),
      await subscription.edit({ description: 'Shipping' }),
      await shop.read(subscription.path),
      await shop.list('/v1/subscriptions'),
      servers[0].output(),
    ]);

    // A form sends back the URL that it was shown.
    await subscription.edit({ url: (await shop.read(subscription.path)).url });
    const [stored] = await database.query(`SELECT settings FROM onrush_subscriptions WHERE id = '${subscription.id}'`);
    expect(stored.settings).toContain('open-sesame');
    expect(receiver.calls[0].headers.authorization).toBe(`Basic ${btoa('shop:open-sesame')}`);
    for (const hidden of [subscription.secret.slice(6), secret.slice(6), 'open-sesame'])
      expect(shown).not.toContain(hidden);
  });

  test('a masked password does not move to another host, and one that cannot be decoded is refused', async () => {
    const { receiver, subscription } = await hooked(accept);
    for (const credentials of ['shop:***', 'shop:50%off']) {
      const url = receiver.url.replace('://', `://${credentials}@`);
      expect(await shop.patch(subscription.path, { url })).toMatchObject(invalidAt('url'));
      expect(await shop.post('/v1/subscriptions', { transport: 'webhook', url })).toMatchObject(invalidAt('url'));
    }
  });

  test('an answer that switches protocols is a failure like any other', async () => {
    const { subscription } = await hooked(answerWith(101, '', { connection: 'upgrade', upgrade: 'websocket' }));
    await subscription.hold();
    await subscription.untilFailures([{ error: 'The receiver answered 101' }]);
    await subscription.untilCaughtUp();
  });

  test('a long run of one type that the receiver cannot take does not hold up another type', async () => {
    const { receiver, subscription } = await hooked((response, { events }) =>
      (events[0].type === 'order.held' ? answerWith(503) : accept)(response),
    );
    const [first] = await subscription.hold(200);
    await bodyOf(shop.pay(first));
    await until(() => expect(pluck(receiver.taken, 'type')).toContain('order.confirmed'));
    await subscription.untilFailures(Array(200).fill({ eventType: 'order.held' }));
    await bodyOf(shop.delete(subscription.path), 204);
  });

  test('a call that is not answered in time fails', async () => {
    const { subscription } = await hooked(hang, { timeoutSeconds: 1 });
    await subscription.hold();
    await subscription.untilFailures([{ error: 'No answer in 1 s', status: null, state: 'retrying' }]);
  });

  test('a slow receiver gets no more calls at once than it asked for, and holds up no other', async () => {
    const open = [];
    const { receiver, subscription } = await hooked((response) => open.push(response), {
      concurrency: 3,
      timeoutSeconds: 60,
    });
    const quick = await startReceiver();
    await subscribe(shop, { url: quick.url, concurrency: 1 }, subscription.campaign);
    const orders = await subscription.hold(30);
    await quick.untilTaken(orders);
    await until(() => expect(open.filter((response) => !response.destroyed)).toHaveLength(3));

    receiver.answer = accept;
    open.forEach(accept);
    await receiver.untilTaken(orders);
  });

  test('a redirect is a failure, and is not followed', async () => {
    const { receiver, subscription } = await hooked(answerWith(307, '', { location: '/moved' }));
    await subscription.hold();
    await subscription.untilFailures([{ status: 307, error: expect.stringContaining('redirects are not followed') }]);
    expect(distinct(pluck(receiver.calls, 'path'))).toEqual(['/hook']);
  });

  test('only the start of an endless answer is read', async () => {
    const { subscription } = await hooked(
      (response) => {
        const pour = () => response.write('x'.repeat(100_000));
        response.writeHead(500).on('drain', pour);
        pour();
      },
      { timeoutSeconds: 60 },
    );
    await subscription.hold();
    await subscription.untilFailures([{ status: 500, answer: 'x'.repeat(2048) }]);
  });

  test('in batch mode, each signed call carries up to so many events', async () => {
    const { receiver, subscription } = await hooked(accept, { batchSize: 100 });
    await receiver.untilTaken(await subscription.hold(250));
    const sizes = receiver.calls.map((call) => verify(subscription.secret, call).events.length);
    expect(Math.max(...sizes)).toBe(100);
    expect(distinct(receiver.calls.map(({ headers }) => headers['webhook-id']))).toHaveLength(3);
  });

  test.each([
    ['is always rejected', answerWith(500), {}],
    ['is always rejected, one call at a time', answerWith(500), { concurrency: 1 }],
    ['is always rejected, in batches', answerWith(500), { batchSize: 50 }],
    ['always hangs, one call at a time', hang, { concurrency: 1, timeoutSeconds: 1 }],
    ['always hangs, in batches', hang, { batchSize: 50, timeoutSeconds: 1 }],
  ])('an event that %s is the only one left over', async (_, answer, settings) => {
    const { receiver, subscription } = await hooked(onlyFor('bad', answer), { ...settings, paused: true });
    await subscription.hold(1, 'bad');
    const others = await subscription.hold(60);
    await subscription.edit({ paused: false });
    await receiver.untilTaken(others);
    await receiver.untilTaken(await subscription.hold());

    const [, , bad] = await events.of(subscription.campaign);
    await subscription.untilFailures([{ eventId: bad.id }]);
  });

  test('later events pass one that hangs, without waiting for its time-out', async () => {
    const { receiver, subscription } = await hooked(onlyFor('bad', hang), { concurrency: 2, timeoutSeconds: 60 });
    await subscription.hold(1, 'bad');
    await receiver.untilTaken(await subscription.hold(20));
    expect(await subscription.failures()).toEqual([]);
  });

  test('events wait in the feed while a receiver is dead, and it gets them all when it is back', async () => {
    const port = await findFreePort();
    const subscription = await subscribe(shop, { url: `http://${loopback}:${port}` });
    const orders = await subscription.hold(300);
    await until(async () => expect((await subscription.failures()).length).toBeGreaterThanOrEqual(20));
    await nextCall(await hooked());
    const failures = await subscription.failures();
    expect(failures.length).toBeLessThan(150);
    expect(failures[0].error).toContain('ECONNREFUSED');

    await (await startReceiver(accept, { port })).untilTaken(orders);
    await subscription.untilFailures([]);
  });

  test('a paused subscription gets nothing, and everything once it goes on', async () => {
    const hook = await hooked();
    const { receiver, subscription } = hook;
    await nextCall(hook);
    await subscription.edit({ paused: true });
    const witness = await startReceiver();
    await subscribe(shop, { url: witness.url }, subscription.campaign);
    const orders = await subscription.hold(5);
    await witness.untilTaken(orders);
    expect(orderIdsIn(receiver.taken)).toHaveLength(1);
    expect((await shop.read(subscription.path)).backlog).toBeGreaterThanOrEqual(5);

    await subscription.edit({ paused: false });
    await receiver.untilTaken(orders);
  });

  test('a new URL also gets the calls that hung at the old one', async () => {
    const { receiver, subscription } = await hooked(hang, { timeoutSeconds: 60 });
    const orders = await subscription.hold(3);
    await until(() => expect(receiver.calls).not.toEqual([]));
    const moved = await startReceiver();
    expect(await subscription.edit({ url: moved.url })).toMatchObject({ url: moved.url, version: 2 });
    await moved.untilTaken(orders);
  });

  test('a deleted subscription gets nothing more', async () => {
    const hook = await hooked();
    await nextCall(hook);
    await bodyOf(shop.delete(hook.subscription.path), 204);
    const witness = await startReceiver();
    await witness.untilTaken(await (await subscribe(shop, { url: witness.url }, hook.subscription.campaign)).hold());
    expect(orderIdsIn(hook.receiver.taken)).toHaveLength(1);
    expect(idsOf(await shop.list('/v1/subscriptions'))).not.toContain(hook.subscription.id);
  });

  test.each([
    ['url', { transport: 'webhook', url: 'ftp://localhost/hook' }],
    ['concurrency', { transport: 'webhook', url: 'http://localhost/hook', concurrency: 0 }],
    ['transport', { transport: 'amqp', exchange: 'shop', exchangeType: 'topic' }],
  ])('a subscription that cannot work is refused, naming %s', async (path, request) => {
    expect(await bodyOf(shop.post('/v1/subscriptions', request), 400)).toMatchObject({ errors: [{ path }] });
  });
});
