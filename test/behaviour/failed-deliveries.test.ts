import { describe, expect, test } from 'vitest';
import { accept, answerWith, distinct, subscribe, useReceivers } from '../notifications/receivers.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { eventually, until } from '../support/eventually.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, database, events } = useOnrush();
const startReceiver = useReceivers();

async function failing(count, answer = answerWith(500)) {
  const receiver = await startReceiver(answer);
  const subscription = await subscribe(shop, { url: receiver.url });
  const orders = await subscription.hold(count);
  const failures = await subscription.untilFailures({ length: count });
  return { receiver, subscription, orders, failures };
}

const rowsOf = ({ id }) => database.query(`SELECT id FROM onrush_deliveries WHERE subscription_id = '${id}'`);

const change = ({ id }, columns: string) =>
  database.query(`UPDATE onrush_deliveries SET ${columns} WHERE subscription_id = '${id}'`);

async function ageUntilDead(subscription, count) {
  await change(subscription, `failing_since = failing_since - ${3 * 86_400_000}`);
  await subscription.untilFailures(Array(count).fill({ state: 'dead', nextAttemptAt: null }));
}

describe.concurrent('failed deliveries', () => {
  test("one is listed with the receiver's answer as text, whatever that holds", async () => {
    const text = `<script>alert('x')</script>\0'; -- 缺货 😀`;
    const { subscription, failures } = await failing(
      1,
      answerWith(422, Buffer.concat([Buffer.from(text), Buffer.of(0xff)])),
    );
    const [, , held] = await events.of(subscription.campaign);
    const expected = {
      eventId: held.id,
      eventType: 'order.held',
      state: 'retrying',
      status: 422,
      answer: `${text}\ufffd`,
    };
    expect(failures).toMatchObject([expected]);
    await until(async () => expect((await subscription.failures())[0].attempts).toBeGreaterThan(1));
    expect(await subscription.failures()).toMatchObject([expected]);
  });

  test('one is tried again under the same id, and goes once it is taken', async () => {
    const { receiver, subscription, orders, failures } = await failing(1);
    receiver.answer = accept;
    await receiver.untilTaken(orders);
    await subscription.untilFailures([]);
    expect(distinct(receiver.calls.map(({ headers }) => headers['webhook-id']))).toEqual([failures[0].eventId]);
  });

  test('after three days they are dead, and can be replayed singly or together', async () => {
    const { receiver, subscription, orders, failures } = await failing(3);
    await ageUntilDead(subscription, 3);
    expect(await subscription.failures({ state: 'retrying' })).toEqual([]);

    receiver.answer = accept;
    const replayed = await bodyOf(shop.post(`/v1/deliveries/${failures[0].id}/replay`));
    expect(replayed).toMatchObject({ state: 'retrying', attempts: 0 });
    await subscription.untilFailures({ length: 2 });
    expect(await subscription.failures({ state: 'dead' })).toHaveLength(2);

    expect(await subscription.replay()).toEqual({ replayed: 2 });
    await receiver.untilTaken(orders);
    await subscription.untilFailures([]);
    expect(await outcomeOf(shop.post(`/v1/deliveries/${failures[0].id}/replay`))).toBe('not_found');
  });

  test('a replay is not undone by the failure of an attempt that was under way', async () => {
    const responses = [];
    const receiver = await startReceiver((response) => responses.push(response));
    const subscription = await subscribe(shop, { url: receiver.url, timeoutSeconds: 60 });
    const call = (place: number) => until(() => responses[place] ?? expect.unreachable());
    await subscription.hold();
    answerWith(500)(await call(0));
    const retry = await call(1);
    await subscription.replay();
    answerWith(500)(retry);
    const afresh = await call(2);
    expect(await subscription.failures()).toMatchObject([{ attempts: 0 }]);
    accept(afresh);
  });

  test('those that failed while the receiver was away do not wait once it answers again', async () => {
    const { receiver, subscription, orders } = await failing(2, answerWith(503));
    // As after many failures, when the next attempt is hours away.
    await until(async () => {
      await change(subscription, 'attempts = attempts + 15');
      for (const { nextAttemptAt } of await subscription.failures())
        expect(Date.parse(nextAttemptAt)).toBeGreaterThan(Date.now() + 3_600_000);
    });
    receiver.answer = accept;
    await subscription.hold();
    await receiver.untilTaken(orders);
  });

  test('a dead one is cleared away after 30 days', async () => {
    const { subscription } = await failing(1);
    await ageUntilDead(subscription, 1);
    // An id starts with the time at which it was made.
    await change(subscription, "id = '0', last_attempt_at = 0");
    await subscription.untilFailures([]);
  });

  test('they go with their subscription', async () => {
    const { subscription } = await failing(2);
    await bodyOf(shop.delete(subscription.path), 204);
    expect(await subscription.failures()).toEqual([]);
    const calls = [shop.get(subscription.path), shop.delete(subscription.path), shop.patch(subscription.path, {})];
    expect(await Promise.all(calls.map(outcomeOf))).toEqual(Array(3).fill('not_found'));
    await eventually(() => rowsOf(subscription), []);
  });
});
