import { expect } from 'vitest';
import { bodyOf, Client, callersOf, outcomeOf, withKey } from '../support/client.js';
import { pluck } from '../support/entries.js';
import { faultsOfDraw } from '../support/lines.js';
import { Browser } from '../support/operators.js';
import { readSampleShop } from './sample-shop.js';
import { as, drawNow, readWholeEvents, refundOneUnit } from './whole-events.js';

async function expectWholeEventsToGoOn(shop: Client, { orders }, { entries, draws }): Promise<void> {
  const list = { id: 'list' };
  const bulk = orders.find(({ buyerId }) => buyerId === 'bulk');
  const reported = async () => (await shop.read('/v1/reports/sales', { by: 'campaign' })).data;
  const refunded = async () => (await reported()).find(({ campaignId }) => campaignId === list.id)?.refunded ?? 0;
  const before = await refunded();

  expect(await outcomeOf(shop.claim({ id: 'sale' }, { buyerId: 'scalper' }))).toBe('not_eligible');
  expect(await outcomeOf(shop.claim(list, { ...as('bulk', 2), buyerId: 'same-phone' }))).toBe('limit_reached');
  expect(await refundOneUnit(shop, bulk, 'part')).toMatchObject({ refundedQuantity: 1, refund: { amount: 6666 } });
  expect(await refundOneUnit(shop, bulk, 'next')).toMatchObject({ refundedQuantity: 2, refund: { amount: 6667 } });
  expect(await refunded()).toBe(before + 6667);
  expect(await shop.entry(entries.find(({ buyerId }) => buyerId === 'second'))).toMatchObject({ state: 'won' });

  const ofDrawn = entries.filter(({ campaignId }) => campaignId === 'drawn');
  await bodyOf(shop.cancel({ id: ofDrawn.find(({ rank }) => rank === 1).orderId }));
  expect(await shop.entry(ofDrawn.find(({ rank }) => rank === 4))).toMatchObject({ state: 'won' });
  await drawNow(shop, 'to-draw');
  for (const { campaignId, seedHash } of draws) {
    const made = await shop.read(`/v1/campaigns/${campaignId}/draw`);
    expect([...faultsOfDraw(seedHash, made, await shop.list('/v1/entries', { campaignId }))]).toEqual([]);
  }

  await bodyOf(shop.edit({ id: 'draft' }, { draft: false }));
  await shop.win({ id: 'draft' }, { buyerId: 'forgotten' });
  expect(await shop.win({ id: 'gift' }, { buyerId: 'newcomer' })).toMatchObject({ state: 'paid' });
}

/** The sample shop is all there, and whatever was under way in it can be finished. */
export async function expectToGoOnSelling(server: { url: string }, sample) {
  const { shown, wholeEvents, operatorName, keySecret } = sample;
  const { shop, buyer } = callersOf(server);
  expect(await readSampleShop(shop)).toMatchObject(shown);
  if (wholeEvents) {
    const { from, to } = wholeEvents.report;
    expect(await readWholeEvents(shop, { from, to })).toMatchObject(wholeEvents);
  }
  const orderOf = (id: string) => shown.orders.find(({ buyerId }) => buyerId === id);

  const hold = orderOf('holder');
  expect(await bodyOf(shop.claim({ id: 'sale' }, { buyerId: 'holder' }, withKey('cart')))).toMatchObject({
    id: hold.id,
  });
  expect(await bodyOf(shop.pay(hold))).toMatchObject({ outcome: 'paid' });
  await buyer().win({ id: 'sale' });
  await shop.sell({ id: 'group' }, { teamId: orderOf('leader').teamId });
  await shop.win({ id: 'packet' }, { buyerId: 'newcomer' });
  const { data } = await shop.read('/v1/events', { after: shown.events.next });
  expect(pluck(data, 'type').filter((type) => type !== 'order.confirmed')).toEqual([
    ...['order.paid', 'order.held'],
    ...['order.held', 'order.paid', 'team.formed', 'order.awarded'],
  ]);

  // A new list must not take the number of a stored one.
  await bodyOf(shop.put('/v1/audiences/others', { buyerIds: ['stranger'] }));
  expect(await outcomeOf(shop.claim({ id: 'members-only' }, { buyerId: 'stranger' }))).toBe('not_eligible');
  await buyer('member').win({ id: 'members-only' });

  if (wholeEvents) await expectWholeEventsToGoOn(shop, shown, wholeEvents);

  await new Client(server, keySecret).read('/v1/orders');
  await bodyOf(new Browser(server).logIn(operatorName), 201);
  expect(await shop.read('/v1/audit')).toEqual({ ok: true, problems: [], warnings: [] });
}
