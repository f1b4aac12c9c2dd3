import { connect } from 'amqplib';
import { expect, onTestFinished, test } from 'vitest';
import { queuedSale } from '../intake/claims.js';
import { untilConnected, useServers } from '../intake/deployment.js';
import { buyerToken } from '../support/buyer-token.js';
import { behindProxy } from '../support/operators.js';
import { startProcess } from '../support/running-onrush.js';
import { button, phone, shows } from './browser.js';
import { tap } from './buyer-visits.js';
import { fill, row, useConsole } from './console-visits.js';

// With no worker, a ticket stays in the queue until the test starts one.
const { env } = useServers('rabbitmq', { ...behindProxy, ONRUSH_ROLE: 'api' });
const { shop, servers, database, newPage, visit } = useConsole({ env });

/** Gives the events as they arrive. */
async function listenTo(exchange: string) {
  const connection = await connect(env.ONRUSH_AMQP_URL);
  onTestFinished(() => connection.close());
  const channel = await connection.createChannel();
  await channel.assertExchange(exchange, 'topic');
  const { queue } = await channel.assertQueue('', { exclusive: true });
  await channel.bindQueue(queue, exchange, '#');
  const events = [];
  await channel.consume(queue, ({ content }) => events.push(JSON.parse(content)), { noAck: true });
  return events;
}

test('a busy buyer wins through the queue and pays, which the console shows and its subscription tells', async () => {
  await untilConnected(servers[0]);
  const sale = await queuedSale(shop, { stock: 1 });
  const events = await listenTo('shop.events');
  const operator = await visit('notifications');
  await button(operator, 'New subscription').click();
  await fill(operator.getByRole('dialog'), { By: { option: 'amqp' }, Exchange: 'shop.events', 'order.paid': true });
  await button(operator, 'Create').click();
  await shows(operator, 'Events go to the exchange');

  // The only unit is set aside for this ticket, so the gate turns the next buyer away.
  const { body: ahead } = await shop.claim(sale, { buyerId: 'ahead' });
  expect(ahead.state).toBe('queued');
  const buyer = await newPage(phone);
  await buyer.goto(`${servers[0].url}/buy/${sale.id}#token=${buyerToken('ann')}`);
  await tap(buyer, 'Buy now');
  await shows(buyer, 'It is very busy');
  await shop.cancel(ahead);
  await shows(buyer, 'In the queue');
  const worker = await startProcess(database.url, { env: { ...env, ONRUSH_ROLE: 'worker' } });
  onTestFinished(async () => void (await worker.kill()));
  await shows(buyer, 'It is reserved for you!');

  const [order, ...more] = await shop.list('/v1/orders', { buyerId: 'ann' });
  expect(more).toEqual([]);
  await shop.pay(order);
  await shows(buyer, 'Paid. It is yours!');
  await expect.poll(() => events[0]).toMatchObject({ type: 'order.paid', data: { id: order.id } });
  await operator.goto('#/orders');
  await row(operator, 'ann').filter({ hasText: 'Paid' }).waitFor();
});
