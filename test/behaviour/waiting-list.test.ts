import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { briefHolds, flashSale, groupBuy, inSeconds, twoItems } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { buyerIds, pluck, secondsBetween } from '../support/entries.js';
import { eventually } from '../support/eventually.js';
import { watch } from '../support/live-socket.js';
import { passOf, withRoom } from '../support/protection.js';
import { useOnrush } from '../support/running-onrush.js';
import { block, deleteCampaign, newAudience, openNextWave, setStock, wavesOf } from './whole-events.js';

const { shop, buyer, events, servers } = useOnrush();

const withList = (fields = {}) => shop.create(flashSale({ stock: 0, waitingList: true, ...fields }));
const joinAll = async (sale, ...bodies) => {
  const joined = [];
  for (const body of bodies) joined.push(await shop.join(sale, { buyerId: randomUUID(), ...body }));
  return joined;
};
const statesOf = async (entries) => pluck(await Promise.all(entries.map((entry) => shop.entry(entry))), 'state');
const linesOf = async ({ id }) => (await shop.read(`/v1/campaigns/${id}/lines`)).data;

describe.concurrent('a waiting list', () => {
  test('hands a returned unit to the next in line, in the same transaction, and tells their socket', async () => {
    const sale = await withList({ stock: 1, offerWithinSeconds: 120 });
    const order = await buyer().win(sale);
    const [ann, bob] = [buyer('ann'), buyer('bob')];
    const first = await ann.join(sale, { channel: 'app', metadata: { size: 'M' } });
    const second = await bob.join(sale);
    expect([first, second]).toMatchObject([{ state: 'waiting', position: 1, orderId: null }, { position: 2 }]);
    const live = await watch(servers[0], sale, 'ann');
    expect(live.snapshot.entries).toEqual([first]);

    expect(await events.causedBy(sale, () => shop.cancel(order))).toEqual([
      'order.cancelled',
      'order.held',
      'entry.won',
    ]);
    const won = await ann.entry(first);
    const hold = await ann.order({ id: won.orderId });
    expect(hold).toMatchObject({ state: 'held', amount: 9900, channel: 'app', metadata: { size: 'M' } });
    expect(secondsBetween(hold.createdAt, hold.expiresAt)).toBe(120);
    await live.hears({ type: 'entry', entry: won });
    await live.hears({ type: 'order', order: { id: hold.id } });
    live.socket.close();
    expect(await bob.list('/v1/entries', { campaignId: sale.id })).toEqual([{ ...second, position: 1 }]);
    expect(await outcomeOf(bob.get(`/v1/entries/${first.id}`))).toBe('not_found');
    expect(await outcomeOf(bob.withdraw(first))).toBe('not_found');
    expect(await outcomeOf(buyer().claim(sale))).toBe('sold_out');
    expect(await linesOf(sale)).toEqual([
      { sku: '42', entered: 2, waiting: 1, won: 1, withdrawn: 0, lost: 0, unmetUnits: 1, servedTo: 1 },
    ]);
  });

  test('gets the unit of a hold that lapses, which late money cannot take back', async () => {
    const sale = await withList({ stock: 1, ...briefHolds, offerWithinSeconds: 600 });
    const lapsed = await buyer().win(sale);
    const [entry] = await joinAll(sale, {});
    await eventually(() => shop.entry(entry), { state: 'won' });
    expect(await bodyOf(shop.pay(lapsed))).toMatchObject({ refund: { reason: 'late_payment' } });
  });

  test('answers a repeat with the same entry, also once it has won', async () => {
    const sale = await withList();
    const [caller, key] = [buyer(), withKey()];
    const entry = await caller.join(sale, {}, key);
    expect(await bodyOf(caller.enter(sale, {}, key))).toEqual(entry);
    expect(await bodyOf(caller.enter(sale))).toEqual(entry);
    expect(await outcomeOf(caller.enter(sale, { channel: 'other' }, key))).toBe('key_reused');
    await bodyOf(setStock(shop, sale, { 42: 5 }));
    expect(await bodyOf(caller.enter(sale))).toMatchObject({ id: entry.id, state: 'won' });
    expect(await outcomeOf(caller.withdraw(entry))).toBe('wrong_state');
    expect(await buyer().join(sale)).toMatchObject({ state: 'won', position: null, orderId: expect.any(String) });
  });

  test('takes a repeat with no key, at the limit, for the latest entry that won', async () => {
    const sale = await shop.create(flashSale({ stock: 5, perBuyerLimit: 2, waitingList: true }));
    const caller = buyer();
    await caller.join(sale);
    await sleep(2);
    const latest = await caller.join(sale);
    expect(await bodyOf(caller.enter(sale))).toEqual(latest);
  });

  test('skips who wants too much, drops who can never buy, and counts positions past those who left', async () => {
    const sale = await withList({ perBuyerLimit: 3 });
    const all = await joinAll(sale, { quantity: 3 }, {}, {}, {}, {});
    await block(shop, all[1].buyerId);
    expect(await bodyOf(shop.withdraw(all[2]))).toMatchObject({ state: 'withdrawn', position: null });
    await bodyOf(shop.changeStock(sale, 1));
    expect(await shop.list(`/v1/campaigns/${sale.id}/lines/42`, { limit: 2 })).toMatchObject([
      { place: 1, state: 'waiting', position: 1 },
      { place: 2, state: 'lost', code: 'not_eligible' },
      { place: 3, state: 'withdrawn' },
      { place: 4, state: 'won' },
      { place: 5, state: 'waiting', position: 2 },
    ]);
    await bodyOf(shop.changeStock(sale, 3));
    expect(await statesOf([all[0], all[4]])).toEqual(['won', 'waiting']);
    expect(pluck(await shop.list('/v1/entries', { campaignId: sale.id, state: 'won' }), 'id')).toEqual([
      all[0].id,
      all[3].id,
    ]);
  });

  test('has one entry of an identity for an item, and holds its winners to the limits', async () => {
    const sale = await withList({ limitBy: ['phone'], items: twoItems.map((item) => ({ ...item, stock: 0 })) });
    const identities = { phone: '1' };
    const entries = await joinAll(sale, { sku: '42', identities }, { sku: '43', identities });
    expect(await outcomeOf(buyer('other', identities).enter(sale, { sku: '42' }))).toBe('limit_reached');
    expect(await outcomeOf(buyer().enter(sale, { sku: '42' }))).toBe('not_eligible');
    await bodyOf(setStock(shop, sale, { 42: 1, 43: 1 }));
    expect(await statesOf(entries)).toEqual(['won', 'lost']);
    expect(await outcomeOf(shop.delete(`/v1/campaigns/${sale.id}/items/43`))).toBe('wrong_state');
  });

  test('is only delayed by a pause', async () => {
    const sale = await withList();
    const entries = await joinAll(sale, {});
    await bodyOf(shop.edit(sale, { paused: true }));
    await bodyOf(shop.changeStock(sale, 1));
    expect(await statesOf(entries)).toEqual(['waiting']);
    await bodyOf(shop.edit(sale, { paused: false }));
    expect(await statesOf(entries)).toEqual(['won']);
  });

  test("keeps one line over the waves, and the place of whoever a members' wave puts off", async () => {
    const audienceId = await newAudience(shop, 'member');
    const releasing = (release, fields) => ({ items: [{ sku: '42', release, price: 50 }], ...fields });
    const sale = await withList({ stock: 4, waves: wavesOf({}, releasing(3, { audienceId }), releasing(1, {})) });
    const entries = await joinAll(sale, {}, { buyerId: 'late-member' }, { buyerId: 'member' });
    await openNextWave(shop, sale);
    expect(await statesOf(entries)).toEqual(['waiting', 'waiting', 'won']);
    await bodyOf(shop.post(`/v1/audiences/${audienceId}/add`, { buyerIds: ['late-member'] }));
    await eventually(() => shop.entry(entries[1]), { state: 'won' });
    expect(await shop.entry(entries[0])).toMatchObject({ state: 'waiting', position: 1 });
    await openNextWave(shop, sale);
    expect(await shop.order({ id: (await shop.entry(entries[0])).orderId })).toMatchObject({
      amount: 50,
      waveId: 'w3',
    });
  });

  test("lets no claim pass whoever has joined the wave's audience while nothing was free", async () => {
    const audienceId = await newAudience(shop, 'member');
    const sale = await withList({ waves: wavesOf({}, { audienceId }) });
    const [outsider, member] = await joinAll(sale, {}, { buyerId: 'member' });
    await openNextWave(shop, sale);
    await bodyOf(shop.changeStock(sale, 1));
    const { orderId } = await shop.entry(member);
    const eager = buyerIds(8, 'eager');
    await bodyOf(shop.post(`/v1/audiences/${audienceId}/add`, { buyerIds: [outsider.buyerId, ...eager] }));
    await Promise.all([shop.cancel({ id: orderId }), ...eager.map((buyerId) => shop.enter(sale, { buyerId }))]);
    expect(await statesOf([outsider])).toEqual(['won']);
  });

  test('confirms a free win at once', async () => {
    const sale = await withList({ free: true, price: 0 });
    const [entry] = await joinAll(sale, {});
    await bodyOf(shop.changeStock(sale, 1));
    expect(await shop.order({ id: (await shop.entry(entry)).orderId })).toMatchObject({
      state: 'paid',
      confirmedAt: expect.any(String),
    });
  });

  test('needs a pass where a claim does, and gives one though the sale is sold out', async () => {
    const sale = await withList(withRoom(1000));
    const caller = buyer();
    expect(await outcomeOf(caller.enter(sale))).toBe('pass_required');
    await eventually(() => caller.post(`/v1/campaigns/${sale.id}/passes`, {}), { status: 201 });
    const { path } = await passOf(caller, sale);
    expect(await outcomeOf(caller.post(path.replace('/claims/', '/entries/'), {}))).toBe(201);
  });

  test.for([
    ['is switched off', (sale) => shop.edit(sale, { waitingList: false }), 'wrong_state'],
    ['ends', (sale) => shop.edit(sale, { endsAt: inSeconds(-1) }), 'ended'],
    ['is voided', (sale) => shop.void(sale, true), 'ended'],
  ])('closes when it %s, and keeps the unmet demand', async ([, close, code]) => {
    const sale = await withList({ perBuyerLimit: 2 });
    const [entry] = await joinAll(sale, { quantity: 2 });
    await bodyOf(close(sale));
    expect(await shop.entry(entry)).toMatchObject({ state: 'lost', code: 'ended', position: null });
    expect(await outcomeOf(buyer().enter(sale))).toBe(code);
    expect(await linesOf(sale)).toMatchObject([{ waiting: 0, lost: 1, unmetUnits: 2 }]);
    await bodyOf(deleteCampaign(shop, sale), 204);
    expect(await outcomeOf(shop.get(`/v1/entries/${entry.id}`))).toBe('not_found');
  });

  test('can be added to a running sale, and to no group buy', async () => {
    const sale = await shop.create(flashSale({ stock: 0 }));
    expect(await outcomeOf(buyer().enter(sale))).toBe('wrong_state');
    expect(await bodyOf(shop.edit(sale, { waitingList: true }))).toMatchObject({ waitingList: true });
    expect(await buyer().join(sale)).toMatchObject({ position: 1 });
    const teams = await shop.create(groupBuy());
    expect(await outcomeOf(buyer().enter(teams))).toBe('wrong_state');
    expect(await outcomeOf(shop.edit(teams, { waitingList: true }))).toBe('invalid_request');
  });

  test("is found by support, and counted in the sale's statistics", async () => {
    const sale = await withList({ stock: 1 });
    const [won, waiting] = await joinAll(sale, {}, {});
    expect(await shop.read('/v1/search', { q: won.id })).toMatchObject({ orders: [{ id: won.orderId }] });
    expect(await shop.read('/v1/search', { q: waiting.buyerId })).toMatchObject({ campaigns: [{ id: sale.id }] });
    await buyer().enter(sale, { quantity: 2 });
    await eventually(() => shop.read(`/v1/campaigns/${sale.id}/stats`), {
      claims: { entered: 2, won: 1, limit_reached: 1 },
    });
  });

  test('is exported', async () => {
    const sale = await withList();
    await joinAll(sale, ...buyerIds(2, '=sum').map((buyerId) => ({ buyerId })));
    for (const path of [`/v1/exports/entries?campaignId=${sale.id}`, `/v1/campaigns/${sale.id}/ranking/export`]) {
      const answer = await fetch(servers[0].url + path, { headers: { authorization: `Bearer ${shop.token}` } });
      expect((await answer.text()).trim().split('\r\n').slice(1)).toEqual([
        expect.stringContaining("'=sum-0"),
        expect.stringMatching(/,1,waiting,,2,/),
      ]);
    }
  });
});

test('the kill switch holds the line until it is switched back', async () => {
  const sale = await withList();
  const entries = await joinAll(sale, {});
  await bodyOf(shop.patch('/v1/settings', { claimsEnabled: false }));
  await bodyOf(shop.changeStock(sale, 1));
  expect(await statesOf(entries)).toEqual(['waiting']);
  await bodyOf(shop.patch('/v1/settings', { claimsEnabled: true }));
  await eventually(() => shop.entry(entries[0]), { state: 'won' });
});
