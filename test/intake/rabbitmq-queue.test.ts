import { expect } from 'vitest';
import { bodyOf } from '../support/client.js';
import { usualTimeouts } from '../support/timeouts.js';
import { decided, queuedSale, ticketOf } from './claims.js';
import { testOn, useServers } from './deployment.js';
import { describeSales } from './sales.js';
import { describeWorkers } from './workers.js';

const servers = useServers('rabbitmq');

describeSales(servers);
describeWorkers(servers);

testOn(servers)('tickets in RabbitMQ are decided while Redis is dead', { timeout: 120_000 }, async ({ start }) => {
  const { shop, buyer } = await start('api');
  const sale = await queuedSale(shop);
  await bodyOf(shop.patch('/v1/settings', { intakePerSecond: 100 }));
  const ticket = await ticketOf(buyer().claim(sale));
  await servers.redis.halt();
  await buyer().win(sale);
  // With long time-outs the worker would wait for Redis at its start until the ticket has lapsed.
  await start('worker', usualTimeouts);
  expect(await decided(shop, ticket)).toMatchObject({ state: 'held' });
});
