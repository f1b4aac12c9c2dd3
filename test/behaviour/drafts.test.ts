import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { ended, flashSale, groupBuy, inSeconds, redPacket, twoItems } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { idsOf, verdictsOf } from '../support/entries.js';
import { openSocket } from '../support/live-socket.js';
import { askPass, withRoom } from '../support/protection.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';
import { deleteCampaign, wavesOf } from './whole-events.js';

const { shop, buyer, anonymous, events, servers } = useOnrush();

const draft = true;
const publish = (campaign) => bodyOf(shop.edit(campaign, { draft: false }));

/** What a caller hears from every route of the OpenAPI document that takes a campaign's id. */
async function answersAbout(id: string, caller) {
  const { paths } = await (await fetch(`${servers[0].url}/openapi.json`)).json();
  const answers = {};
  for (const [path, methods] of Object.entries(paths)) {
    if (!/^\/v1\/(campaigns|storefront)\/\{id\}/.test(path)) continue;
    for (const method of Object.keys(methods as object).map((name) => name.toUpperCase())) {
      const { status, body } = await caller.send(method, path.replace('{id}', id).replace(/\{\w+\}/, '42'));
      answers[`${method} ${path}`] = { status, code: body.code, detail: body.detail };
    }
  }
  return answers;
}

describe.concurrent('a draft', () => {
  test.for([
    ['sale', () => flashSale({ draft, ...withRoom(5, { captcha: 'pow' }) })],
    ['sale of the shop alone', () => flashSale({ draft, shopOnly: true })],
    ['group buy', () => groupBuy({ draft })],
    ['packet', () => redPacket({ draft })],
  ])('of a %s is to buyers and strangers as a campaign that does not exist', async ([, request]) => {
    const { id } = await shop.create(request());
    const [toBuyer, toStranger] = [await answersAbout(id, buyer()), await answersAbout(id, anonymous)];
    expect(toBuyer).toEqual(await answersAbout('missing', buyer()));
    expect(toStranger).toEqual(await answersAbout('missing', anonymous));
    expect(toBuyer['POST /v1/campaigns/{id}/claims'].status).toBe(404);
    expect(toStranger['GET /v1/storefront/{id}'].status).toBe(404);
    for (const query of [{}, { status: 'draft' }, { status: 'live' }])
      expect(idsOf(await anonymous.list('/v1/storefront', query))).not.toContain(id);
  });

  test('has no page data and no subscription until it is published', async () => {
    const sale = await shop.create(flashSale({ draft }));
    const pageOf = async (id) => (await fetch(`${servers[0].url}/buy/${id}`)).text();
    expect(await pageOf(sale.id)).toBe(await pageOf('missing'));
    expect(await outcomeOf(anonymous.get(`/v1/storefront/${sale.id}`))).toBe('not_found');
    const live = await openSocket(servers[0]);
    live.send({ type: 'subscribe', campaignId: sale.id });
    await live.hears({ type: 'error', code: 'not_found', campaignId: sale.id });

    expect(await publish(sale)).toMatchObject({ status: 'live', version: 2 });
    expect(await anonymous.read(`/v1/storefront/${sale.id}`)).toMatchObject({ status: 'live' });
    expect(idsOf(await anonymous.list('/v1/storefront'))).toContain(sale.id);
    live.send({ type: 'subscribe', campaignId: sale.id });
    await live.hears({ type: 'snapshot', campaign: { status: 'live' } });
    live.socket.close();
    await buyer().win(sale);
  });

  test('takes no claim from the shop either, and starts only when it is published, for good', async () => {
    const sale = await shop.create(flashSale({ draft, waves: wavesOf({ items: [{ sku: '42', release: 4 }] }) }));
    expect(sale).toMatchObject({ status: 'draft', items: [{ unreleased: 4, available: 6 }] });
    expect(idsOf(await shop.list('/v1/campaigns', { status: 'draft' }))).toContain(sale.id);
    expect(idsOf(await shop.list('/v1/campaigns', { status: 'live' }))).not.toContain(sale.id);
    expect(await outcomeOf(shop.claim(sale, { buyerId: 'ann' }))).toBe('not_started');
    expect(verdictsOf(await shop.claimInBulk(sale, [{ buyerId: 'ann' }]))).toEqual(['not_started']);
    expect(await outcomeOf(askPass(shop, sale, { buyerId: 'ann' }))).toBe('not_found');
    expect(await outcomeOf(shop.void(sale, false))).toBe('wrong_state');

    expect(await publish(sale)).toMatchObject({ wave: { id: 'w1' }, items: [{ unreleased: 0, available: 10 }] });
    expect(await events.typesOf(sale)).toEqual([
      'campaign.created',
      'campaign.updated',
      'campaign.started',
      'wave.started',
    ]);
    expect(await outcomeOf(shop.edit(sale, { draft }))).toBe('wrong_state');
    expect(await publish(sale)).toMatchObject({ version: 2 });
  });

  test('can be edited in what is fixed afterwards', async () => {
    const [group, packet] = [await shop.create(groupBuy({ draft })), await shop.create(redPacket({ draft }))];
    const ofGroup = { currency: 'USD', teamSize: 5, items: twoItems };
    const ofPacket = { total: 600, shares: 3, split: 'equal', senderId: 'sam' };
    expect(await bodyOf(shop.edit(group, ofGroup))).toMatchObject({ ...ofGroup, status: 'draft' });
    expect(await bodyOf(shop.edit(packet, ofPacket))).toMatchObject({ ...ofPacket, listed: false, shopOnly: true });
    expect(await shop.edit(group, { total: 600 })).toMatchObject(invalidAt('total'));
    await bodyOf(shop.changeStock(group, 4));
    await bodyOf(shop.patch(`/v1/campaigns/${group.id}/items/43`, { price: 500 }));

    expect(await publish(group)).toMatchObject({ currency: 'USD', items: [{ stock: 6 }, { price: 500 }] });
    await publish(packet);
    expect(await shop.win(packet, { buyerId: 'ann' })).toMatchObject({ amount: 200 });
    expect(await shop.edit(group, { currency: 'CNY' })).toMatchObject(invalidAt('currency'));
    expect(await shop.edit(packet, { total: 900 })).toMatchObject(invalidAt('total'));
  });

  test('owes no money and does not end, but needs an end in the future to be published', async () => {
    const packet = await shop.create(redPacket({ draft, senderId: 'sam', fundingReference: 'fund', ...ended() }));
    expect(await shop.edit(packet, { draft: false })).toMatchObject(invalidAt('endsAt'));
    expect(await shop.campaign(packet)).toEqual(packet);
    expect(await shop.refunds(packet)).toEqual([]);
    expect(await events.typesOf(packet)).toEqual(['campaign.created']);
    expect(await bodyOf(shop.edit(packet, { draft: false, endsAt: inSeconds(60) }))).toMatchObject({ status: 'live' });

    const unwanted = await shop.create(redPacket({ draft, senderId: 'sam' }));
    await bodyOf(deleteCampaign(shop, unwanted), 204);
  });
});

test('a search finds campaigns by a part of the title or the id, taken as plain text', async () => {
  const mark = randomUUID().slice(0, 8);
  const titles = [`Double ${mark} 双十一`, `50% off_${mark}`, `500 offs${mark}`, `a\\b!${mark}`];
  const made = [];
  for (const title of titles) made.push(await shop.create(flashSale({ title, draft: made.length === 0 })));
  const found = async (q, query = {}) => idsOf(await shop.list('/v1/campaigns', { q, ...query })).sort();

  expect(await found(mark, { limit: 1 })).toEqual(idsOf(made).sort());
  expect(await found(`DOUBLE ${mark.toUpperCase()}`)).toEqual([made[0].id]);
  expect(await found('双十')).toEqual([made[0].id]);
  expect(await found(mark, { status: 'draft' })).toEqual([made[0].id]);
  for (const q of ['50%', `off_${mark}`, made[1].id.slice(5, 20)]) expect(await found(q), q).toEqual([made[1].id]);
  expect(await found('a\\b!')).toEqual([made[3].id]);
  expect(await found('nothing of the kind')).toEqual([]);
  expect(await outcomeOf(anonymous.get('/v1/storefront', { q: mark }))).toBe('invalid_request');
});
