import { describe, expect, test } from 'vitest';
import { bodyOf, callersOf } from '../support/client.js';
import { until } from '../support/eventually.js';
import { createFreshDatabase } from '../support/fresh-database.js';
import { startProcess } from '../support/running-onrush.js';
import { accept, answerWith, hang, onlyFor, subscribe, useReceivers } from './receivers.js';

const startReceiver = useReceivers();

/** One process that takes requests, and one that delivers. */
async function deploy(onTestFinished) {
  const database = await createFreshDatabase();
  const started = [];
  onTestFinished(async () => {
    await Promise.all(started.map((server) => server.kill()));
    await database.drop();
  });
  const start = async (role) => {
    const server = await startProcess(database.url, { env: { ONRUSH_ROLE: role } });
    started.push(server);
    return server;
  };
  const [api, worker] = await Promise.all([start('api'), start('worker')]);
  return { shop: callersOf(api).shop, worker, start };
}

describe.concurrent('delivery by another process', () => {
  test('a second worker takes over from one that is killed, and nothing is lost', async ({ onTestFinished }) => {
    const { shop, worker, start } = await deploy(onTestFinished);
    const receiver = await startReceiver(onlyFor('rejected', answerWith(500)));
    const subscription = await subscribe(shop, { url: receiver.url, timeoutSeconds: 60 });
    const rejected = await subscription.hold(1, 'rejected');
    await subscription.untilFailures([{ status: 500 }]);
    const rejecting = receiver.answer;
    receiver.answer = (response, call) => (call.body.includes('"hanging-') ? hang : rejecting)(response, call);
    const inFlight = await subscription.hold(3, 'hanging');
    await receiver.untilTaken(await subscription.hold(50));
    await start('worker');

    await worker.kill();
    receiver.answer = accept;
    await receiver.untilTaken([...rejected, ...inFlight, ...(await subscription.hold(50))]);
    await subscription.untilFailures([]);
  });

  test('an event that follows an edit meets the new filter', async ({ onTestFinished }) => {
    const { shop } = await deploy(onTestFinished);
    const receiver = await startReceiver();
    const subscription = await subscribe(shop, { url: receiver.url, types: ['order.held'] });
    for (let round = 0; round < 4; round++) {
      await subscription.edit({ types: ['order.held'] });
      const [order] = await subscription.hold();
      await receiver.untilTaken([order]);

      await subscription.edit({ types: ['order.cancelled'] });
      await bodyOf(shop.cancel(order));
      await until(() => expect(receiver.taken).toContainEqual(cancellationOf(order)));
    }
  });
});

const cancellationOf = ({ id }) =>
  expect.objectContaining({ type: 'order.cancelled', data: expect.objectContaining({ id }) });
