import { expect, onTestFinished, test } from 'vitest';
import type { OrderView } from '../../src/protocol/orders.js';
import { type Command, plainAttempt } from './command.js';
import { startForCampaign } from './system/one-campaign.js';

// Too rare for a few seeds to meet, and on a running server the sweeper would mostly get to the hold first.
test('a payment that is the first to find its hold overdue is judged by a limit lowered since', async () => {
  const campaignId = 'sale';
  const { database, send } = await startForCampaign(campaignId, 1000);
  onTestFinished(() => database.close());

  const request = {
    ...{ id: campaignId, kind: 'flash_sale' as const, title: 'Sale', currency: 'CNY', startsAt: 0, endsAt: 60_000 },
    ...{ items: [{ sku: 'a', price: 100, stock: 5 }], perBuyerLimit: 2, payWithinSeconds: 1, paymentGraceSeconds: 0 },
  };
  await send({ type: 'create', campaignId, request, key: null });
  const claim: Command = { type: 'claim', campaignId, attempt: plainAttempt('alice') };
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
