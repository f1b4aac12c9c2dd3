import { describe, expect, test } from 'vitest';
import { ended, flashSale, groupBuy, redPacket, scheduled, twoItems } from '../support/campaigns.js';
import { bodyOf, outcomeOf, withKey } from '../support/client.js';
import { askPass, passOf, winWithPass, withRoom } from '../support/protection.js';
import { useOnrush } from '../support/running-onrush.js';
import { backdate } from '../support/signed-tickets.js';
import { madeSecondsAgo } from './backdated.js';

const guarded = { protection: { pass: true } };

describe.concurrent('passes', () => {
  const { shop, buyer, second, database } = useOnrush({ processes: 2 });

  test('a pass takes its own buyer on its own campaign, on any process, and nothing else does', async () => {
    const [sale, other] = [await shop.create(flashSale(guarded)), await shop.create(flashSale(guarded))];
    const { path } = await passOf(buyer('alice'), sale);
    const longerLived = path.replace(/claims\/./, 'claims/z');
    for (const wrong of [path.replace(sale.id, other.id), longerLived, path.slice(0, -1), `${path}é`]) {
      expect(await outcomeOf(buyer('alice').post(wrong)), wrong).toBe('pass_required');
    }
    expect(await outcomeOf(buyer('alice').claim(sale))).toBe('pass_required');
    expect(await outcomeOf(buyer('bob').post(path))).toBe('pass_required');
    expect(await outcomeOf(second.buyer('alice').post(path))).toBe(201);
  });

  test('a pass lapses after a minute', async () => {
    const sale = await shop.create(flashSale(guarded));
    await backdate(database, sale);
    const claimAfter = async (seconds) =>
      outcomeOf(buyer('alice').post((await madeSecondsAgo(database, seconds)).pass(sale, 'alice').path));
    expect([await claimAfter(60), await claimAfter(30)]).toEqual(['pass_required', 201]);
  });

  test.for([
    ['not_started', scheduled()],
    ['not_started', { ...scheduled(), items: twoItems }],
    ['ended', ended()],
    ['paused', { paused: true }],
    ['forbidden', { shopOnly: true }],
    ['not_eligible', { audience: { id: 'nobody' } }],
  ])('no pass is given where a claim would be %s, whatever the body', async ([code, { items, ...changes }]) => {
    const sale = await shop.createThenEdit(flashSale({ ...guarded, ...(items && { items }) }), changes);
    expect(await outcomeOf(askPass(buyer(), sale))).toBe(code);
    expect(await outcomeOf(askPass(buyer(), sale, { teamId: 'any' }))).toBe('invalid_request');
  });

  test('one pass serves for any item', async () => {
    const sale = await shop.create(flashSale({ ...guarded, items: twoItems }));
    const alice = buyer();
    expect(await outcomeOf(alice.post((await passOf(alice, sale)).path, { sku: '43' }))).toBe(201);
  });

  test('a team can still be joined after the end', async () => {
    const sale = await shop.create(groupBuy(guarded));
    const { teamId } = await winWithPass(buyer(), sale);
    await bodyOf(shop.edit(sale, ended()));
    const bob = buyer();
    expect(await outcomeOf(askPass(bob, sale))).toBe('ended');
    expect(await outcomeOf(bob.post((await passOf(bob, sale, { teamId })).path, { teamId }))).toBe(201);
  });

  test('the shop needs no pass, and keeps every other rule', async () => {
    const sale = await shop.create(flashSale({ stock: 1, ...withRoom(1, { captcha: 'image' }) }));
    const claimFor = (buyerId) => outcomeOf(shop.claim(sale, { buyerId }));
    expect([await claimFor('alice'), await claimFor('alice'), await claimFor('bob')]).toEqual([
      201,
      'limit_reached',
      'sold_out',
    ]);
  });

  test('the shop can stand in line for a buyer, and a buyer cannot for another', async () => {
    const sale = await shop.create(flashSale({ shopOnly: true, ...scheduled(), ...withRoom(1) }));
    expect(await outcomeOf(askPass(shop, sale, { buyerId: 'alice' }))).toBe(202);
    expect(await outcomeOf(askPass(shop, sale))).toBe('invalid_request');
    const open = await shop.create(flashSale(guarded));
    expect(await outcomeOf(askPass(buyer('bob'), open, { buyerId: 'alice' }))).toBe('forbidden');
  });

  test.for([1, 2])('with a limit of %i, a winner learns of the win by every way of retrying', async (perBuyerLimit) => {
    const sale = await shop.create(flashSale({ stock: 1, perBuyerLimit, ...withRoom(1000) }));
    const [alice, key] = [second.buyer('alice'), withKey()];
    const order = await winWithPass(buyer('alice'), sale, key);
    await bodyOf(shop.pay(order));
    await backdate(database, sale);
    const lapsed = (await madeSecondsAgo(database, 61)).pass(sale, 'alice').path;
    for (const change of [{ title: 'Sold out' }, { paused: true, ...guarded }, ended()]) {
      await bodyOf(shop.edit(sale, change));
      expect(await alice.post(lapsed, {}, key)).toMatchObject({ status: 200, body: { id: order.id } });
      expect(await alice.claim(sale, {}, key)).toMatchObject({ status: 200, body: { id: order.id } });
      expect(await askPass(alice, sale)).toMatchObject({ status: 409, body: { orderIds: [order.id] } });
    }
  });

  test("a red packet's winner learns of the share with no pass", async () => {
    const packet = await shop.create(redPacket({ shares: 1, ...withRoom(1000) }));
    const alice = buyer();
    const { id } = await winWithPass(alice, packet);
    expect(await alice.claim(packet)).toMatchObject({ status: 200, body: { id } });
    expect(await askPass(alice, packet)).toMatchObject({ outcome: 'limit_reached', body: { orderIds: [id] } });
    expect(await outcomeOf(askPass(buyer(), packet))).toBe('sold_out');
  });
});

describe('the kill switch', () => {
  const { shop, buyer } = useOnrush();

  test('lets into a line only those who could claim', async () => {
    const lineOf = (changes) => shop.createThenEdit(flashSale(withRoom(1000)), changes);
    const sales = [await lineOf({}), await lineOf({ audience: { id: 'nobody' } }), await lineOf(ended())];
    await bodyOf(shop.patch('/v1/settings', { claimsEnabled: false }));
    expect(await Promise.all(sales.map((sale) => askPass(buyer(), sale)))).toMatchObject([
      { status: 202, body: { state: 'paused' } },
      { outcome: 'not_eligible' },
      { outcome: 'ended' },
    ]);
  });
});
