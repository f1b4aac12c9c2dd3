import { describe, expect, test } from 'vitest';
import { ended, flashSale, groupBuy, redPacket, twoItems } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { idsOf, pluck } from '../support/entries.js';
import { eventually } from '../support/eventually.js';
import { watch } from '../support/live-socket.js';
import { answerWork, askPass, challengeOf, passOf, standingOf, withRoom } from '../support/protection.js';
import { useOnrush } from '../support/running-onrush.js';
import { oldTicket, secretsOf } from '../support/signed-tickets.js';
import { closeWave, deleteCampaign, deleteWithOrders, tablesWith, wavesOf } from './whole-events.js';

const { shop, buyer, anonymous, events, servers, database } = useOnrush();

const remove = (campaign) => bodyOf(deleteCampaign(shop, campaign), 204);
const force = (campaign) => deleteCampaign(shop, campaign, '?withOrders=true');
const statsOf = ({ id }) => shop.read(`/v1/campaigns/${id}/stats`);
const refusedAs = (why: string) => ({ outcome: 'wrong_state', body: { detail: expect.stringContaining(why) } });

async function completeRefunds(campaign) {
  for (const { id } of await shop.refunds(campaign))
    await bodyOf(shop.post(`/v1/refunds/${id}/complete`, { reference: id }));
}

/** The feed and the activity log are history, and tell of the deletion too. */
const history = ['activity', 'event_batches'];
const recordsOf = async ({ id }) => (await tablesWith(database, id)).filter((table) => !history.includes(table));

describe.concurrent('deleting a campaign', () => {
  test('that has no orders takes it from every read, tells its sockets, and is announced', async () => {
    const sale = await shop.create(flashSale());
    const live = await watch(servers[0], sale);
    await anonymous.read(`/v1/storefront/${sale.id}`);
    expect(idsOf(await anonymous.list('/v1/storefront'))).toContain(sale.id);
    const stale = await shop.send('DELETE', `/v1/campaigns/${sale.id}`, undefined, { 'if-match': '"7"' });
    expect(stale.status).toBe(412);

    expect(await events.causedBy(sale, () => remove(sale))).toEqual(['campaign.deleted']);
    for (const path of ['campaigns/:', 'campaigns/:/stats', 'storefront/:'])
      expect(await outcomeOf(shop.get(`/v1/${path.replace(':', sale.id)}`)), path).toBe('not_found');
    for (const list of ['/v1/campaigns', '/v1/storefront']) expect(idsOf(await shop.list(list))).not.toContain(sale.id);
    expect(await outcomeOf(buyer().claim(sale))).toBe('not_found');
    expect(await outcomeOf(deleteCampaign(shop, sale))).toBe('not_found');
    await live.hears({ type: 'error', code: 'not_found', campaignId: sale.id });
    live.socket.close();
  });

  test('that sold nothing still waits for the refund of money that came for a refused ticket', async () => {
    const sale = await shop.create(flashSale());
    await bodyOf(shop.pay({ ...(await oldTicket(database, sale, 'late', 120)), amount: 9900 }));
    expect(await deleteCampaign(shop, sale)).toMatchObject(refusedAs('withOrders'));
    await bodyOf(shop.void(sale, false));
    expect(await force(sale)).toMatchObject(refusedAs('a refund is due'));
  });

  test('that has orders needs withOrders, an end, no hold and no refund due', async () => {
    const sale = await shop.create(flashSale());
    const [held, paid] = [await buyer().win(sale), await shop.sell(sale)];
    expect(await force(sale)).toMatchObject(refusedAs('not over'));
    await bodyOf(shop.edit(sale, ended()));
    expect(await force(sale)).toMatchObject(refusedAs('held'));
    await bodyOf(shop.cancel(held));
    await bodyOf(shop.refund(paid, false));
    expect(await force(sale)).toMatchObject(refusedAs('refund'));
    await completeRefunds(sale);
    for (const query of ['', '?withOrders=false'])
      expect(await deleteCampaign(shop, sale, query)).toMatchObject(refusedAs('withOrders'));

    await bodyOf(force(sale), 204);
    expect(await outcomeOf(shop.get(`/v1/orders/${paid.id}`))).toBe('not_found');
    expect(await outcomeOf(shop.pay(held))).toBe('not_found');
  });

  test('waits for the shares and the remainder of a funded packet, and leaves no row of it', async () => {
    const packet = await shop.create(redPacket({ senderId: 'sam', fundingReference: 'fund' }));
    expect(await deleteCampaign(shop, packet)).toMatchObject(refusedAs('funding'));
    const share = await shop.win(packet, { buyerId: 'ann' });
    await bodyOf(shop.void(packet, false));
    expect(await force(packet)).toMatchObject(refusedAs('refund'));
    await completeRefunds(packet);
    expect(await force(packet)).toMatchObject(refusedAs('share'));
    await bodyOf(shop.settle(share));
    expect(await recordsOf(packet)).toContain('packets');
    await bodyOf(force(packet), 204);
    expect(await recordsOf(packet)).toEqual([]);
  });

  test('waits for an open team, and leaves no row in any table, and all of a neighbour', async () => {
    const request = groupBuy({ limitBy: ['phone'], waves: wavesOf({}, {}), ...withRoom(1000) });
    const [group, neighbour] = [
      await bodyOf(shop.post('/v1/campaigns', request, withKey()), 201),
      await shop.create({ ...request, id: `${request.id}-2` }),
    ];
    const ann = { buyerId: 'ann', identities: { phone: '1' } };
    for (const campaign of [group, neighbour]) {
      await askPass(shop, campaign, ann);
      await shop.sell(campaign, { identities: { phone: '2' } });
      await bodyOf(shop.cancel(await shop.win(campaign, { buyerId: 'bob', identities: { phone: '3' } })));
      await bodyOf(shop.changeStock(campaign, 1, withKey()));
      await closeWave(shop, campaign);
      await standingOf(shop, campaign, ann);
      await eventually(() => statsOf(campaign), { claims: { won: 2 } });
    }
    await bodyOf(shop.edit(group, { endsAt: ended().endsAt }));
    expect(await force(group)).toMatchObject(refusedAs('team'));
    await bodyOf(shop.void(group, true));
    await completeRefunds(group);
    const tables = 'arrivals campaigns identities items orders payments refunds request_keys rooms teams waves';
    expect(await recordsOf(group)).toEqual(expect.arrayContaining(tables.split(' ')));

    const before = await shop.campaign(neighbour);
    await bodyOf(force(group), 204);
    expect(await shop.campaign(neighbour)).toEqual(before);
    expect(await statsOf(neighbour)).toMatchObject({ claims: { won: 2 }, paid: 1, waitingRoom: { waiting: 1 } });
    expect((await shop.read('/v1/buyers/ann')).waitingIn).toEqual([neighbour.id]);
    await bodyOf(shop.void(neighbour, true));
    await completeRefunds(neighbour);
    await bodyOf(force(neighbour), 204);
    expect(await recordsOf(group)).toEqual([]);
  });
});

describe.concurrent("a campaign that takes a deleted one's id", () => {
  test('knows none of its keys, orders, identities, tickets or cached views', async () => {
    const [request, key] = [flashSale({ limitBy: ['phone'], maxUnpaidHolds: 1 }), withKey()];
    const claim = { buyerId: 'ann', identities: { phone: '1' } };
    const old = await bodyOf(shop.post('/v1/campaigns', request, key), 201);
    const order = await shop.win(old, claim, key);
    await bodyOf(shop.changeStock(old, 5, key));
    const ticket = (await secretsOf(database)).sign(old, 'bob');
    await anonymous.read(`/v1/storefront/${old.id}`);
    await deleteWithOrders(shop, old);
    expect(await outcomeOf(shop.get(`/v1/orders/${ticket.id}`))).toBe('not_found');

    const sale = await bodyOf(shop.post('/v1/campaigns', { ...request, title: 'Second' }, key), 201);
    expect(await anonymous.read(`/v1/storefront/${sale.id}`)).toMatchObject({ title: 'Second', status: 'live' });
    expect((await shop.win(sale, claim, key)).id).not.toBe(order.id);
    expect(await bodyOf(shop.changeStock(sale, 5, key))).toMatchObject({ items: [{ stock: 15, held: 1 }] });
    expect(await outcomeOf(shop.get(`/v1/orders/${ticket.id}`))).toBe('not_found');
    expect(await outcomeOf(shop.cancel(ticket))).toBe('not_found');
    expect(await outcomeOf(shop.pay({ ...ticket, amount: 9900 }))).toBe('not_found');
  });

  test('may have the key of a draft that was edited', async () => {
    const [request, key] = [flashSale({ draft: true }), withKey()];
    const draft = await bodyOf(shop.post('/v1/campaigns', request, key), 201);
    await remove(await bodyOf(shop.edit(draft, { title: 'Edited' })));
    expect(await outcomeOf(shop.post('/v1/campaigns', { ...request, title: 'Second' }, key))).toBe(201);
  });

  test('counts its own claims, and none of the old ones', async () => {
    const request = flashSale({ paused: true });
    await shop.create(request);
    await buyer().claim(request);
    await eventually(() => statsOf(request), { claims: { paused: 1 } });
    await buyer().claim(request);
    await remove(request);
    const sale = await shop.create({ ...request, paused: false });
    await buyer().win(sale);
    expect((await eventually(() => statsOf(sale), { claims: { won: 1 } })).claims).toEqual({ won: 1 });
  });

  test('takes none of its passes or captchas', async () => {
    const [request, ann] = [flashSale({ protection: { captcha: 'pow' } }), buyer()];
    const old = await shop.create(request);
    const { path } = await passOf(ann, old, answerWork(await challengeOf(ann, old)));
    const solution = answerWork(await challengeOf(ann, old));
    await remove(old);
    const sale = await shop.create(request);
    expect(await outcomeOf(ann.post(path, {}))).toBe('pass_required');
    expect(await outcomeOf(askPass(ann, sale, solution))).toBe('captcha_failed');
  });

  test('has none of its line or its viewers', async () => {
    const request = flashSale({ paused: true, ...withRoom(1) });
    const old = await shop.create(request);
    for (const id of ['a', 'b', 'c']) await standingOf(buyer(id), old);
    const live = await watch(servers[0], old);
    await remove(old);
    const sale = await shop.create(request);
    expect((await statsOf(sale)).waitingRoom).toEqual({ waiting: 0, admitted: 0 });
    expect(await standingOf(buyer('c'), sale)).toMatchObject({ position: 1 });
    await live.hears({ type: 'error', code: 'not_found', campaignId: old.id });
    live.send({ type: 'subscribe', campaignId: sale.id });
    await live.hears({ type: 'snapshot' }, 2);
    live.socket.close();
  });
});

describe.concurrent('deleting an item', () => {
  const deleteItem = ({ id }, sku) => shop.delete(`/v1/campaigns/${id}/items/${sku}`);

  test('takes it out of the campaign and its waves, and frees its SKU', async () => {
    const items = [{ sku: '42' }, { sku: '43', release: 2 }];
    const sale = await shop.create(flashSale({ items: twoItems, waves: wavesOf({}, { items }) }));
    await bodyOf(deleteItem(sale, '43'), 204);
    const shown = await anonymous.read(`/v1/storefront/${sale.id}`);
    expect([pluck(shown.items, 'sku'), pluck(shown.nextWave.items, 'sku')]).toEqual([['42'], ['42']]);
    expect(await outcomeOf(buyer().claim(sale, { sku: '43' }))).toBe('not_found');
    expect(await outcomeOf(deleteItem(sale, '43'))).toBe('not_found');
    expect(await deleteItem(sale, '42')).toMatchObject(refusedAs('one item'));
    await bodyOf(shop.post(`/v1/campaigns/${sale.id}/items`, twoItems[1]), 201);
    await buyer().win(sale, { sku: '43' });
  });

  test('is refused if it has had an order, or a later wave has nothing else', async () => {
    const sale = await shop.create(flashSale({ items: twoItems, waves: wavesOf({}, { items: [{ sku: '43' }] }) }));
    await bodyOf(shop.cancel(await buyer().win(sale, { sku: '42' })));
    expect(await deleteItem(sale, '42')).toMatchObject(refusedAs('orders'));
    expect(await deleteItem(sale, '43')).toMatchObject(refusedAs('w2'));
    expect(await shop.campaign(sale)).toEqual(sale);
  });
});
