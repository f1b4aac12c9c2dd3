import { describe, expect, test } from 'vitest';
import { buyerToken, epochSeconds, signToken } from '../support/buyer-token.js';
import { flashSale, groupBuy, redPacket } from '../support/campaigns.js';
import { Client, outcomeOf } from '../support/client.js';
import { idsOf } from '../support/entries.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';
import { apiKey } from '../support/servers/onrush.js';

const { shop, buyer, anonymous } = useOnrush();

const bearing = (token) => new Client(shop.server, token);
const exp = epochSeconds(3600);

describe('credentials', () => {
  const [header, , signature] = buyerToken('ann').split('.');

  test.for([
    ['an empty token', ''],
    ['the API key with its last character changed', `${apiKey.slice(0, -1)}!`],
    ['the start of the API key', apiKey.slice(0, -1)],
    ['the API key in capitals', apiKey.toUpperCase()],
    ['a token that is no JWT', 'a.b.c'],
    ['the algorithm none', signToken({ sub: 'ann', exp }, { alg: 'none' })],
    ['the algorithm HS512', signToken({ sub: 'ann', exp }, { alg: 'HS512' })],
    ['another secret', signToken({ sub: 'ann', exp }, { secret: 'x'.repeat(40) })],
    ['the API key as the secret', signToken({ sub: 'ann', exp }, { secret: apiKey })],
    ['no signature', buyerToken('ann').replace(/[^.]+$/, '')],
    ["another token's signature", [header, buyerToken('bob').split('.')[1], signature].join('.')],
    ['no exp', signToken({ sub: 'ann' })],
    ['a past exp', signToken({ sub: 'ann', exp: epochSeconds(-120) })],
    ['an exp a second ago', signToken({ sub: 'ann', exp: epochSeconds(-1) })],
    ['an exp in milliseconds', signToken({ sub: 'ann', exp: Date.now() - 1000 })],
    ['an exp of 0', signToken({ sub: 'ann', exp: 0 })],
    ['an exp of null', signToken({ sub: 'ann', exp: null })],
    ['an exp that is text', signToken({ sub: 'ann', exp: 'never' })],
    ['an exp that is a list', signToken({ sub: 'ann', exp: [] })],
    ['a future nbf', signToken({ sub: 'ann', exp, nbf: epochSeconds(600) })],
    ['no sub', signToken({ exp })],
    ...['', 'x'.repeat(129), 'a\nb', '\ud800', 1.5, 2 ** 53, true, null, ['ann'], { id: 1 }].map((sub) => [
      `the sub ${JSON.stringify(sub).slice(0, 20)}`,
      signToken({ sub, exp }),
    ]),
  ])('%s is unauthorized', async ([, token]) => {
    const answer = await bearing(token).get('/v1/orders');
    expect(answer.outcome).toBe('unauthorized');
    expect(answer.headers.get('www-authenticate')).toMatch(/^Bearer/);
  });

  test('a sub that is not UTF-8 is unauthorized, as it would be read as the same text as many others', async () => {
    const inGbk = Buffer.from(`{"sub":"\xd5\xc5\xc8\xfd","exp":${exp}}`, 'latin1');
    expect(await outcomeOf(bearing(signToken(inGbk)).get('/v1/orders'))).toBe('unauthorized');
  });

  test.for([
    [`bearer ${apiKey}`, 200],
    [`Basic ${apiKey}`, 'unauthorized'],
    [apiKey, 'unauthorized'],
  ])('Authorization: %s gives %s', async ([authorization, outcome]) => {
    expect(await outcomeOf(anonymous.send('GET', '/v1/campaigns', undefined, { authorization }))).toBe(outcome);
  });

  test("a token may begin a minute ahead, as its signer's clock may be fast", async () => {
    const beginningIn = (seconds) =>
      bearing(signToken({ sub: 'ann', exp, nbf: epochSeconds(seconds) })).get('/v1/orders');
    expect([await outcomeOf(beginningIn(60)), await outcomeOf(beginningIn(75))]).toEqual([200, 'unauthorized']);
  });

  test('a token may carry claims of its own', async () => {
    const token = signToken({ sub: 'ann', exp, iat: epochSeconds(), iss: 'shop', aud: 'web', role: 'admin' });
    expect(await outcomeOf(bearing(token).get('/v1/orders'))).toBe(200);
    expect(await outcomeOf(bearing(token).get('/v1/payments'))).toBe('forbidden');
  });

  test('credentials are judged before the body', async () => {
    expect(await outcomeOf(anonymous.post('/v1/campaigns', '{'))).toBe('unauthorized');
  });
});

describe('a whole number as a buyer id', () => {
  test.for([0, 42, -7, Number.MAX_SAFE_INTEGER])('%d is its decimal text, as sub and as buyerId', async (number) => {
    const sale = await shop.create(flashSale());
    const order = await buyer(number).win(sale);
    expect(order.buyerId).toBe(String(number));
    expect(await buyer(String(number)).order(order)).toEqual(order);
    expect((await shop.claim(sale, { buyerId: number })).body.orderIds).toEqual([order.id]);
    expect(await shop.claimInBulk(sale, [{ buyerId: number }])).toMatchObject([{ orderIds: [order.id] }]);
  });

  test.for(['9007199254740993', '1e21', '1.5'])('%s is refused', async (number) => {
    const sale = await shop.create(flashSale());
    expect(await shop.claim(sale, `{"buyerId":${number}}`)).toMatchObject(invalidAt('buyerId'));
  });
});

describe('a buyer', () => {
  test("cannot read or cancel another's order, nor learn that it exists", async () => {
    const order = await buyer().win(await shop.create(flashSale()));
    const other = buyer();
    const missing = await other.get('/v1/orders/missing');
    expect(missing.outcome).toBe('not_found');
    expect((await other.get(`/v1/orders/${order.id}`)).body).toEqual(missing.body);
    expect((await other.cancel(order)).body).toEqual(missing.body);
    expect((await shop.order(order)).state).toBe('held');
  });

  test('lists only their own orders, whatever the filter', async () => {
    const campaign = await shop.create(groupBuy());
    const [leader, member] = [buyer(), buyer()];
    const { teamId, buyerId } = await leader.win(campaign);
    const own = await member.win(campaign, { teamId });
    for (const filter of [{}, { campaignId: campaign.id }, { teamId }, { state: 'held' }, { buyerId: own.buyerId }]) {
      expect(idsOf(await member.list('/v1/orders', filter))).toEqual([own.id]);
    }
    expect(await member.list('/v1/orders', { buyerId })).toEqual([]);
  });

  test('cannot claim or ask for a quote as another', async () => {
    const sale = await shop.create(flashSale());
    expect(await outcomeOf(buyer('ann').claim(sale, { buyerId: 'bob' }))).toBe('forbidden');
    expect(await outcomeOf(buyer('ann').quote(sale, { buyerId: 'bob' }))).toBe('forbidden');
    expect(await outcomeOf(buyer('ann').claim(sale, { buyerId: 'ann' }))).toBe(201);
  });

  test("never sees another buyer's id, or a campaign's metadata", async () => {
    const metadata = { margin: 'secret' };
    const campaign = await shop.create(groupBuy({ metadata }));
    const packet = await shop.create(
      redPacket({ metadata, shares: 1, senderId: 'secret-sender', fundingReference: 'secret-funding', listed: true }),
    );
    await shop.win(packet, { buyerId: 'secret-winner' });
    const { teamId } = await shop.sell(campaign, { buyerId: 'secret-leader' });
    const member = buyer();
    const seen = [
      await member.win(campaign, { teamId }),
      await member.team({ teamId }),
      await anonymous.team({ teamId }),
      await member.read(`/v1/campaigns/${campaign.id}/teams`),
      await member.read('/v1/orders', { teamId }),
      await member.read('/v1/storefront'),
      await member.read(`/v1/storefront/${campaign.id}`),
      await member.read(`/v1/storefront/${packet.id}`),
    ];
    expect(JSON.stringify(seen)).not.toContain('secret');
  });
});

describe('the shop', () => {
  test('must name the buyer that it claims for', async () => {
    expect(await shop.claim(await shop.create(flashSale()))).toMatchObject(invalidAt('buyerId'));
  });

  test("makes an order that is the buyer's own, and counts towards their limit", async () => {
    const sale = await shop.create(flashSale());
    const order = await shop.win(sale, { buyerId: 'cai' });
    expect(await buyer('cai').order(order)).toEqual(order);
    expect(await outcomeOf(buyer('cai').claim(sale))).toBe('limit_reached');
  });

  test('alone can claim in a campaign that is shopOnly', async () => {
    const sale = await shop.create(flashSale({ shopOnly: true }));
    expect(await outcomeOf(buyer('ann').claim(sale))).toBe('forbidden');
    expect(await outcomeOf(shop.claim(sale, { buyerId: 'ann' }))).toBe(201);
  });
});
