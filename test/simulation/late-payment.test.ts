import { expect, onTestFinished, test } from 'vitest';
import { migrate } from '../../src/database/migrate.js';
import type { OrderView } from '../../src/protocol/orders.js';
import { Random } from '../support/random.js';
import type { Command } from './command.js';
import { SimulatedDatabase } from './system/simulated-database.js';
import { System } from './system/system.js';

// Too rare for a few seeds to meet, and on a running server the sweeper would mostly get to the hold first.
test('a payment that is the first to find its hold overdue is judged by a limit lowered since', async () => {
  const database = new SimulatedDatabase(1000);
  onTestFinished(() => database.close());
  await migrate(database);
  const system = new System(database, new Random(1), () => {});
  const send = async (command: Command) => (await system.send([command]))[0]?.answer;

  const campaignId = 'sale';
  const request = {
    ...{ id: campaignId, kind: 'flash_sale' as const, title: 'Sale', currency: 'CNY', startsAt: 0, endsAt: 60_000 },
    ...{ items: [{ sku: 'a', price: 100, stock: 5 }], perBuyerLimit: 2, payWithinSeconds: 1, paymentGraceSeconds: 0 },
  };
  await send({ type: 'create', campaignId, request, key: null });
  const facts = { key: null, byShop: true, hasPass: true, claimsEnabled: true, inRollout: true };
  const claim: Command = { type: 'claim', campaignId, attempt: { ...facts, buyerId: 'alice', request: {} } };
  const { order } = (await send(claim)) as { order: OrderView };
  database.moveClock(1500);
  await send(claim);
  await send({ type: 'edit', campaignId, edit: { perBuyerLimit: 1 }, expectedVersion: undefined });

  database.moveClock(2000);
  const money = { reference: 'late', amount: 100, channel: undefined, blockedChannels: [] };
  expect(await send({ type: 'pay', campaignId, orderId: order.id, ticket: undefined, ...money })).toMatchObject({
    outcome: 'refund_due',
    order: { state: 'expired' },
    refund: { reason: 'late_payment' },
  });
});
