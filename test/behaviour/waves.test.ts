import { describe, expect, test } from 'vitest';
import { flashSale, groupBuy, inSeconds, twoItems } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { claimsOf, idsOf, verdictsOf } from '../support/entries.js';
import { until } from '../support/eventually.js';
import { watch } from '../support/live-socket.js';
import { askPass, passOf, standingOf, withRoom } from '../support/protection.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';
import { closeWave, deleteCampaign, newAudience, openNextWave, wavesOf } from './whole-events.js';

const { shop, buyer, anonymous, events, servers } = useOnrush();

const releasing = (release: number, fields = {}) => ({ items: [{ sku: '42', release, ...fields }] });
const shown = ({ id }) => anonymous.read(`/v1/storefront/${id}`);

async function refusalOf(answering) {
  const { code, nextWaveAt } = (await answering).body;
  return { code, nextWaveAt };
}

describe.concurrent('waves', () => {
  test('need only their times, and take claims only while one is open', async () => {
    const times = [600, 1200].map((start) => ({ startsAt: inSeconds(start), endsAt: inSeconds(start + 300) }));
    const sale = await shop.create(flashSale({ waves: times.toReversed(), perBuyerLimit: null }));
    const [first, last] = sale.waves;
    expect(sale).toMatchObject({ waves: times, wave: null, nextWave: first });
    expect(await refusalOf(buyer().claim(sale))).toEqual({ code: 'not_started', nextWaveAt: first.startsAt });

    await openNextWave(shop, sale, -1);
    expect(await buyer().win(sale)).toMatchObject({ waveId: first.id });
    expect(await closeWave(shop, sale)).toMatchObject({ wave: null, nextWave: last });
    const between = { code: 'not_started', nextWaveAt: last.startsAt };
    expect(await refusalOf(buyer().claim(sale))).toEqual(between);
    expect(await shop.claimInBulk(sale, claimsOf(1))).toMatchObject([between]);

    await openNextWave(shop, sale);
    expect(await buyer().win(sale)).toMatchObject({ waveId: last.id });
    await closeWave(shop, sale);
    expect(await refusalOf(buyer().claim(sale))).toEqual({ code: 'ended' });
  });

  test('release stock, roll over what is unsold or returned, and are announced and counted', async () => {
    const sale = await shop.create(flashSale({ stock: 6, waves: wavesOf(releasing(2), releasing(3, { price: 50 })) }));
    expect(sale.items).toMatchObject([{ stock: 6, unreleased: 3, available: 3 }]);
    const [returned, paid] = await shop.winInBulk(sale, claimsOf(3));
    expect(await refusalOf(buyer().claim(sale))).toEqual({ code: 'sold_out', nextWaveAt: sale.nextWave.startsAt });
    await bodyOf(shop.cancel(returned));
    await bodyOf(shop.pay(paid));

    await openNextWave(shop, sale);
    expect((await shown(sale)).items).toMatchObject([{ price: 9900, unreleased: 0, available: 4, held: 1, sold: 1 }]);
    expect(await shop.sell(sale)).toMatchObject({ amount: 50, waveId: 'w2' });
    const results = await shop.claimInBulk(sale, claimsOf(4, { prefix: 'late' }));
    expect(verdictsOf(results)).toEqual(['held', 'held', 'held', 'sold_out']);
    expect(results[3]).not.toHaveProperty('nextWaveAt');

    expect((await shop.read(`/v1/campaigns/${sale.id}/stats`)).waves).toEqual([
      { id: 'w1', won: 3, paid: 1, revenue: 9900 },
      { id: 'w2', won: 4, paid: 1, revenue: 50 },
    ]);
    const told = (await events.of(sale)).filter(({ type }) => !type.startsWith('order.'));
    expect(told).toMatchObject([
      { type: 'campaign.created' },
      { type: 'campaign.started' },
      { type: 'wave.started', data: { id: 'w1' } },
      { type: 'item.sold_out', data: { sku: '42', available: 0, unreleased: 3 } },
      { type: 'item.restocked', data: { sku: '42', available: 1 } },
      { type: 'campaign.updated' },
      { type: 'wave.started', data: { id: 'w2' } },
      { type: 'item.sold_out' },
      { type: 'campaign.sold_out' },
    ]);
  });

  test('sell only their own items, and quote the others by the next wave that has them', async () => {
    const waves = wavesOf({ items: [{ sku: '42', price: 100 }] }, { items: [{ sku: '43', price: 200 }] });
    const sale = await shop.create(flashSale({ items: twoItems, waves }));
    const later = { code: 'not_started', nextWaveAt: waves[1].startsAt };
    expect(await bodyOf(buyer().quote(sale, { sku: '42' }))).toMatchObject({ eligible: true, amount: 100 });
    expect(await bodyOf(buyer().quote(sale, { sku: '43' }))).toMatchObject({ eligible: false, amount: 200, ...later });
    expect(await refusalOf(buyer().claim(sale, { sku: '43' }))).toEqual(later);
    await openNextWave(shop, sale);
    expect(await refusalOf(buyer().claim(sale, { sku: '42' }))).toEqual({ code: 'ended' });
    expect(await buyer().win(sale, { sku: '43', expectedAmount: 200 })).toMatchObject({ amount: 200 });
  });

  test("add their audience and limit to the campaign's, and do not show which audience", async () => {
    const audienceId = await newAudience(shop, 'vip');
    const waves = wavesOf({ audienceId, perBuyerLimit: 1 }, { perBuyerLimit: 5 });
    const sale = await shop.create(flashSale({ waves, perBuyerLimit: 3 }));
    expect(await refusalOf(buyer().claim(sale))).toEqual({ code: 'not_eligible', nextWaveAt: waves[1].startsAt });
    expect(await shown(sale)).toMatchObject({ wave: { membersOnly: true }, nextWave: { membersOnly: false } });
    expect(JSON.stringify(await shown(sale))).not.toContain(audienceId);
    const { id } = await buyer('vip').win(sale);
    expect((await buyer('vip').claim(sale)).body).toMatchObject({ code: 'limit_reached', orderIds: [id] });

    await openNextWave(shop, sale);
    await buyer().win(sale);
    expect(await outcomeOf(buyer('vip').claim(sale, { quantity: 3 }))).toBe('limit_reached');
    await buyer('vip').win(sale, { quantity: 2 });
  });

  test('turn over by the clock, in the storefront and on the socket, with nobody claiming', async () => {
    const sale = await shop.create(flashSale({ waves: wavesOf(releasing(0), releasing(10)) }));
    const live = await watch(servers[0], sale);
    expect(live.snapshot.campaign).toMatchObject({ wave: { id: 'w1' }, items: [{ available: 0, unreleased: 10 }] });
    const at = await openNextWave(shop, sale, 0.6);
    const listed = async () => (await anonymous.list('/v1/storefront')).find(({ id }) => id === sale.id);
    await Promise.all([shown(sale), listed()]);

    // The server's clock is an estimate of the database's, so its own word says when the time has come.
    const turned = await until(async () => {
      const view = await shown(sale);
      expect(Date.parse(view.serverTime)).toBeGreaterThan(Date.parse(at));
      return view;
    }, 10);
    const open = { wave: { id: 'w2' }, nextWave: null, items: [{ available: 10, unreleased: 0 }] };
    expect(turned).toMatchObject(open);
    expect(await listed()).toMatchObject(open);
    await live.hears({ type: 'campaign', campaign: open });
    await until(async () => expect((await events.typesOf(sale)).slice(-2)).toEqual(['wave.started', 'item.restocked']));
    live.socket.close();
  });

  test('can be changed, added and dropped until they start', async () => {
    const sale = await shop.create(flashSale({ waves: wavesOf({}, releasing(2), releasing(3)) }));
    expect(await bodyOf(shop.edit(sale, { waves: sale.waves }))).toEqual(sale);
    const [present, next] = sale.waves;
    const added = { startsAt: inSeconds(2000), endsAt: inSeconds(2100), ...releasing(1) };
    const waves = [{ ...present, endsAt: inSeconds(400) }, { ...next, id: undefined, ...releasing(7) }, added];
    const edited = await bodyOf(shop.edit(sale, { waves }));
    expect(idsOf(edited.waves)).toEqual(['w1', 'w2', expect.not.stringMatching(/^w\d$/)]);
    expect(edited).toMatchObject({ wave: { endsAt: waves[0].endsAt }, items: [{ unreleased: 8, available: 2 }] });

    expect(await shop.edit(sale, { waves: waves.slice(1) })).toMatchObject(invalidAt('waves'));
    for (const change of [{ startsAt: inSeconds(100) }, { perBuyerLimit: 1 }, releasing(1)]) {
      const answer = await shop.edit(sale, { waves: [{ ...present, ...change }] });
      expect(answer).toMatchObject(invalidAt(`waves.0.${Object.keys(change)[0]}`));
    }
    expect(await shop.campaign(sale)).toEqual(edited);
  });

  test.for([
    ['waves.1.endsAt', () => ({ endsAt: inSeconds(500) })],
    ['waves.1.endsAt', () => ({ endsAt: inSeconds(4000) })],
    ['waves.1.startsAt', () => ({ startsAt: inSeconds(200) })],
    ['waves.2.id', () => ({ id: 'w3' })],
    ['waves.1.audienceId', () => ({ audienceId: 'missing' })],
    ['waves.1.perBuyerLimit', () => ({ perBuyerLimit: 0 })],
    ['waves.1.items', () => ({ items: [] })],
    ['waves.1.items.0.sku', () => ({ items: [{ sku: 'missing' }] })],
    ['waves.1.items.1.sku', () => ({ items: [{ sku: '42' }, { sku: '42' }] })],
    ['waves.1.items.0.price', () => releasing(1, { price: 100 })],
    ['waves.2.items.0.release', () => releasing(7)],
  ])('with a fault at %s are refused, and change nothing', async ([path, fault]) => {
    const request = flashSale({ discount: { type: 'amount_off', amount: 100 }, waves: wavesOf({}, {}, releasing(4)) });
    const waves = request.waves.with(1, { ...request.waves[1], ...fault() });
    expect(await shop.post('/v1/campaigns', { ...request, waves })).toMatchObject(invalidAt(path));
    const sale = await shop.create(request);
    expect(await shop.edit(sale, { title: 'Changed', waves })).toMatchObject(invalidAt(path));
    expect(await shop.campaign(sale)).toEqual(sale);
  });

  test('number 200 at most', async () => {
    const waves = Array.from({ length: 201 }, (_, place) => ({
      startsAt: inSeconds(100 + place * 10),
      endsAt: inSeconds(105 + place * 10),
    }));
    expect(await shop.post('/v1/campaigns', flashSale({ waves }))).toMatchObject(invalidAt('waves'));
    expect((await shop.create(groupBuy({ waves: waves.slice(1) }))).waves).toHaveLength(200);
  });

  test.for([
    ['a wave', (audienceId) => flashSale({ waves: wavesOf({}, { audienceId }) })],
    ['memberAudienceId', (memberAudienceId) => groupBuy({ memberAudienceId })],
    ['a draft', (audienceId) => flashSale({ draft: true, waves: wavesOf({ audienceId }) })],
  ])('an audience that %s names cannot be deleted', async ([, naming]) => {
    const id = await newAudience(shop);
    const campaign = await shop.create(naming(id));
    expect(await outcomeOf(shop.delete(`/v1/audiences/${id}`))).toBe('wrong_state');
    await bodyOf(deleteCampaign(shop, campaign), 204);
    await bodyOf(shop.delete(`/v1/audiences/${id}`), 204);
  });
});

describe.concurrent('a waiting room with waves', () => {
  const ids = Array.from({ length: 16 }, (_, place) => `buyer-${place}`);

  async function positionsIn(sale) {
    const positions = [];
    for (const id of ids) positions.push((await standingOf(buyer(id), sale)).position);
    return positions;
  }

  test('keeps its line for an adjoining wave, and is shuffled anew after a gap', async () => {
    // Paused, so that the line stands still.
    const sale = await shop.create(flashSale({ paused: true, waves: wavesOf({}, {}, {}), ...withRoom(1) }));
    const inTurn = await positionsIn(sale);
    expect(inTurn).toEqual(ids.map((_, place) => Math.max(1, place)));
    await openNextWave(shop, sale, -1);
    expect(await standingOf(buyer(ids.at(-1)), sale)).toMatchObject({ state: 'paused', position: 15 });

    await closeWave(shop, sale);
    expect(await standingOf(buyer(ids[0]), sale)).toMatchObject({ state: 'not_started', position: 1 });
    await positionsIn(sale);
    await openNextWave(shop, sale);
    const shuffled = await positionsIn(sale);
    expect(shuffled).not.toEqual(inTurn);
    expect(shuffled.toSorted((one, other) => one - other)).toEqual(inTurn);
  });

  test('takes a pass in an adjoining wave, but not after a gap', async () => {
    const sale = await shop.create(flashSale({ waves: wavesOf({}, {}, {}), perBuyerLimit: 3, ...withRoom(1000) }));
    const ann = buyer();
    const { path } = await until(() => passOf(ann, sale));
    await openNextWave(shop, sale, -1);
    expect(await bodyOf(ann.post(path, {}), 201)).toMatchObject({ waveId: 'w2' });
    await closeWave(shop, sale);
    await openNextWave(shop, sale);
    expect(await outcomeOf(ann.post(path, {}))).toBe('pass_required');
    expect(await bodyOf(ann.post((await until(() => passOf(ann, sale))).path, {}), 201)).toMatchObject({
      waveId: 'w3',
    });
  });

  test("lets a joiner past a line that stands still, with a pass for that team's seat alone", async () => {
    const waves = wavesOf({ items: [{ sku: '42' }] }, { items: [{ sku: '43' }] });
    const items = twoItems.map((item) => ({ ...item, stock: 3 }));
    const group = await shop.create(groupBuy({ items, waves, perBuyerLimit: null, ...withRoom(1000) }));
    const { teamId } = await shop.sell(group, { sku: '42' });
    await closeWave(shop, group);
    const [ann, bob] = [buyer(), buyer()];
    const inGap = await passOf(ann, group, { teamId });
    await openNextWave(shop, group);
    expect(await outcomeOf(ann.post(inGap.path, { sku: '43' }))).toBe('pass_required');
    await bodyOf(ann.post(inGap.path, { sku: '42', teamId }), 201);

    await bodyOf(shop.put(`/v1/campaigns/${group.id}/stock`, { items: [{ sku: '43', stock: 0 }] }));
    expect(await outcomeOf(askPass(bob, group))).toBe('sold_out');
    await bodyOf(bob.post((await passOf(bob, group, { teamId })).path, { sku: '42', teamId }), 201);
  });

  test('says when more comes once a wave is sold out, and then lets buyers wait for it', async () => {
    const sale = await shop.create(flashSale({ stock: 2, waves: wavesOf({}, releasing(1)), ...withRoom(1000) }));
    await shop.sell(sale);
    expect(await refusalOf(askPass(buyer(), sale))).toEqual({ code: 'sold_out', nextWaveAt: sale.nextWave.startsAt });
    await closeWave(shop, sale);
    expect(await standingOf(buyer(), sale)).toMatchObject({ state: 'not_started' });
  });
});
