import { signBuyerToken, unwrap } from 'onrush/client';
import { describe, expect, test } from 'vitest';
import { openNextWave, wavesOf } from '../behaviour/whole-events.js';
import { flashSale, groupBuy, twoItems } from '../support/campaigns.js';
import { eventually } from '../support/eventually.js';
import { useOnrush } from '../support/running-onrush.js';
import { buyerSecret } from '../support/servers/onrush.js';
import { clientsOf } from './clients.js';

const onrush = useOnrush();
const { shop, buyer, open } = clientsOf(onrush.servers);

const onPhone = (buyerId, phone) => shop({ token: signBuyerToken(buyerSecret, buyerId, 60, { phone }) });

describe.concurrent('the client', () => {
  test('publishes a draft, changes its items, finds it and deletes it', async () => {
    const id = await open(flashSale({ items: twoItems, draft: true, title: 'Double 11' }));
    unwrap(await shop().editItems(id, { items: [{ sku: '42', price: 1 }] }));
    expect(await shop().deleteItem(id, '43')).toMatchObject({ ok: true });
    const { items } = unwrap(await shop().setStock(id, { items: [{ sku: '42', stock: 9 }] }));
    expect(items).toMatchObject([{ available: 9, adjusted: false }]);
    unwrap(await shop().editCampaign(id, { draft: false }));
    expect(unwrap(await shop().listCampaigns({ q: 'ble 1' })).data).toMatchObject([{ id, items: [{ price: 1 }] }]);

    unwrap(await buyer('ann').buy(id));
    unwrap(await shop().voidCampaign(id, { refundPaid: false }));
    expect(await shop().deleteCampaign(id)).toMatchObject({ ok: false, code: 'wrong_state' });
    expect(await shop().deleteCampaign(id, { withOrders: true })).toMatchObject({ ok: true });
    expect(await buyer('ann').buy(id)).toMatchObject({ ok: false, code: 'not_found' });
  });

  test('forms a team, and blocks, reads and unblocks a buyer', async () => {
    const [id, buyerId] = [await open(groupBuy()), 'a/b c'];
    const order = unwrap(await buyer(buyerId).buy(id));
    unwrap(await shop().payOrder(order.id, { reference: 'r', amount: 9900 }));
    expect(unwrap(await shop().formTeam(order.teamId))).toMatchObject({ state: 'formed' });
    unwrap(await shop().blockBuyer(buyerId));
    unwrap(await shop().blockBuyer(buyerId, { reason: 'Scalper' }));
    expect(unwrap(await shop().listBlocks()).data).toMatchObject([{ buyerId, reason: 'Scalper' }]);
    unwrap(await shop().unblockBuyer(buyerId));
    expect(unwrap(await shop().getBuyer(buyerId))).toMatchObject({ block: null, orders: [{ id: order.id }] });
  });

  test.for([null, { pass: true }])('buys under identities, with the protection %j', async (protection) => {
    const id = await open(flashSale({ limitBy: ['phone'], protection }));
    const own = unwrap(await onPhone('ann', 1).buy(id));
    const reached = { ok: false, code: 'limit_reached' };
    expect(await onPhone('ann', 1).buy(id)).toMatchObject({ ...reached, orderIds: [own.id] });
    expect(await onPhone('bob', '1').buy(id)).toMatchObject({ ...reached, orderIds: [] });
    expect(await shop().buy(id, { buyerId: 'bob', identities: { phone: '1' } })).toMatchObject(reached);
    unwrap(await shop().buy(id, { buyerId: 'bob', identities: { phone: '2' } }));
  });

  test('hears of what is unreleased, of the next wave, and of a deletion', async ({ onTestFinished }) => {
    const waves = wavesOf({}, { items: [{ sku: '42', release: 10 }] });
    const id = await open(flashSale({ waves }));
    expect(await buyer('ann').buy(id)).toMatchObject({ ok: false, code: 'sold_out', nextWaveAt: waves[1].startsAt });
    const [messages, states] = [[], []];
    const live = buyer('ann').watchLive({
      campaignIds: [id],
      onMessage: (message) => messages.push(message),
      onState: (state) => states.push(state),
    });
    onTestFinished(() => live.close());
    const hears = (type, expected) => eventually(() => messages.findLast((one) => one.type === type), expected);
    await hears('snapshot', { campaign: { id } });
    unwrap(await shop().setStock(id, { items: [{ sku: '42', stock: 12 }] }));
    await hears('stock', { items: [{ sku: '42', stock: 12, unreleased: 10, available: 2 }] });
    await openNextWave(onrush.shop, { id });
    await hears('campaign', { campaign: { wave: { id: 'w2' }, items: [{ unreleased: 0, available: 12 }] } });
    unwrap(await shop().deleteCampaign(id));
    await hears('error', { code: 'not_found', campaignId: id });
    expect(states).toEqual(['open']);
  });
});
