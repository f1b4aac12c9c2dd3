import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { ended, flashSale, groupBuy, inSeconds, redPacket, scheduled } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { buyerIds, idsOf, verdictsOf } from '../support/entries.js';
import { invalidAt } from '../support/refusals.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, anonymous, second } = useOnrush({ processes: 2 });

/** An audience, and a group buy at half price that is restricted to it. */
async function restrict(members, restricts?) {
  const id = randomUUID();
  const path = `/v1/audiences/${id}`;
  const audience = await bodyOf(shop.put(path, { buyerIds: members }));
  const discount = { type: 'percent_off', percent: 50 };
  const campaign = await shop.create(groupBuy({ audience: { id, restricts }, discount }));

  /** Asks the other process, in one statement's time. The price is wrong on purpose, so that nothing is held. */
  async function admitted(...candidates) {
    const claims = candidates.map((buyerId) => ({ buyerId, expectedAmount: 0 }));
    const verdicts = verdictsOf(await second.shop.claimInBulk(campaign, claims));
    return candidates.filter((_, place) => verdicts[place] !== 'not_eligible');
  }
  return { path, audience, campaign, admitted };
}

describe.concurrent('an audience', () => {
  test('is a set, in which a whole number is its decimal text', async () => {
    const { path, audience, admitted } = await restrict(['ann', 'ann', 7, '7', 'bob']);
    expect(audience.size).toBe(3);
    expect(await shop.read(path)).toEqual(audience);
    expect(await admitted('ann', 'bob', 'cai', '7', '07')).toEqual(['ann', 'bob', '7']);
  });

  test('gains and loses members at once, on every process, and a repeat changes nothing', async () => {
    const { path, audience, admitted } = await restrict(['ann', 'bob']);
    const other = await restrict(['ann']);
    for (const [way, ids, members] of [
      ['add', ['bob', 'cai', 'cai'], ['ann', 'bob', 'cai']],
      ['remove', ['ann', 'dee'], ['bob', 'cai']],
    ]) {
      const changed = await bodyOf(shop.post(`${path}/${way}`, { buyerIds: ids }));
      expect(changed.size).toBe(members.length);
      expect(changed.version).toBeGreaterThan(audience.version);
      expect(await bodyOf(shop.post(`${path}/${way}`, { buyerIds: ids }))).toEqual(changed);
      expect(await admitted('ann', 'bob', 'cai', 'dee')).toEqual(members);
    }
    expect(await other.admitted('ann', 'cai')).toEqual(['ann']);
  });

  test('gets a list of its own, however many are made in the same instant on two processes', async () => {
    const paths = buyerIds(200, randomUUID()).map((id) => `/v1/audiences/${id}`);
    const made = await Promise.all(
      paths.map((path, place) => bodyOf((place % 2 ? shop : second.shop).put(path, { buyerIds: [place] }))),
    );
    expect(made.map(({ size }) => size)).toEqual(paths.map(() => 1));
  });

  test('admits nobody while it is empty', async () => {
    const { path, admitted } = await restrict(['ann']);
    expect((await shop.put(path, { buyerIds: [] })).body.size).toBe(0);
    expect(await admitted('ann')).toEqual([]);
  });

  test('must exist to be named, letter for letter', async () => {
    await bodyOf(shop.put('/v1/audiences/Regulars', { buyerIds: [] }));
    const audience = { id: 'regulars' };
    for (const define of [flashSale, groupBuy, redPacket]) {
      expect(await shop.post('/v1/campaigns', define({ audience }))).toMatchObject(invalidAt('audience.id'));
      expect(await shop.edit(await shop.create(define()), { audience })).toMatchObject(invalidAt('audience.id'));
    }
  });

  test.for([
    ['ends', (campaign) => shop.edit(campaign, ended())],
    ['is voided', (campaign) => shop.void(campaign, false)],
    ['is opened to all', (campaign) => shop.edit(campaign, { audience: null })],
  ])('cannot be deleted until the campaign that names it %s', async ([, release]) => {
    const { path, audience, campaign } = await restrict(['ann'], []);
    await shop.create(flashSale({ metadata: { audience: { id: audience.id } } }));
    for (const changes of [{}, scheduled(), { paused: true }]) {
      await bodyOf(shop.edit(campaign, changes));
      expect((await second.shop.delete(path)).body).toMatchObject({ code: 'wrong_state', campaignIds: [campaign.id] });
    }
    await bodyOf(release(campaign));
    expect([await outcomeOf(second.shop.delete(path)), await outcomeOf(shop.get(path))]).toEqual([204, 'not_found']);
  });

  test('that is deleted keeps its campaigns from being reopened, and from nothing else', async () => {
    const { path, campaign, admitted } = await restrict(['ann']);
    await bodyOf(shop.edit(campaign, ended()));
    await bodyOf(shop.delete(path), 204);
    await bodyOf(shop.edit(campaign, { title: 'Over', audience: campaign.audience }));
    const reopening = { endsAt: inSeconds(3600) };
    expect(await shop.edit(campaign, reopening)).toMatchObject(invalidAt('audience.id'));
    await bodyOf(shop.put(path, { buyerIds: ['bob'] }));
    await bodyOf(shop.edit(campaign, reopening));
    expect(await admitted('ann', 'bob')).toEqual(['bob']);
  });

  test.for([
    '',
    '{}',
    '["bob"]',
    '{"buyerIds":["bob"',
    '{"buyerIds":["bob",]}',
    '{"buyerIds":[,"bob"]}',
    '{"buyerIds":["bob" "cai"]}',
    '{"buyerIds":["bob",null]}',
    '{"buyerIds":[["bob"]]}',
    '{"buyerIds":["bob",9007199254740993]}',
    '{"buyerIds":["bob"],"colour":"red"}',
    '{"buyerIds":["bob"],"more":["cai"]}',
    '{"buyerIds":["bob"]}{}',
  ])('stays as it was after a replacement by %j', async (body) => {
    const { path, audience, admitted } = await restrict(['ann']);
    expect(await outcomeOf(shop.put(path, body))).toBe('invalid_request');
    expect(await shop.read(path)).toEqual(audience);
    expect(await admitted('ann', 'bob')).toEqual(['ann']);
  });

  test('is read from JSON in any layout', async () => {
    const { path, admitted } = await restrict([]);
    await bodyOf(shop.put(path, '\r\n{\n\t"buyerIds" : [\n"a]}" ,\n"\\u0062\\"" , 1e2\n]\n}\n'));
    expect(await admitted('a]}', 'b"', '100', '1e2')).toEqual(['a]}', 'b"', '100']);
  });
});

describe.concurrent('a campaign that restricts', () => {
  test.for([
    [undefined, 'not_found', 'not_eligible', undefined],
    [['view'], 'not_found', 201, 4950],
    [['join'], 200, 'not_eligible', undefined],
    [['discount'], 200, 201, 9900],
    [[], 200, 201, 4950],
  ])('%j gives an outsider the view %s and the claim %s', async ([restricts, view, claim, amount]) => {
    const { campaign } = await restrict(['ann'], restricts);
    const experienceOf = async (caller) => {
      const list = await caller.list('/v1/storefront', { from: campaign.createdAt });
      const claimed = await caller.claim(campaign);
      return {
        view: await outcomeOf(caller.get(`/v1/storefront/${campaign.id}`)),
        teams: await outcomeOf(caller.get(`/v1/campaigns/${campaign.id}/teams`)),
        listed: idsOf(list).includes(campaign.id),
        claim: claimed.outcome,
        amount: claimed.body.amount,
      };
    };
    expect(await experienceOf(buyer('ann'))).toEqual({ view: 200, teams: 200, listed: true, claim: 201, amount: 4950 });
    expect(await experienceOf(buyer('bob'))).toEqual({ view, teams: view, listed: view === 200, claim, amount });
    expect(await outcomeOf(anonymous.get(`/v1/storefront/${campaign.id}`))).toBe(view);
  });

  test('the view is not publicly cacheable', async () => {
    const { campaign } = await restrict(['ann'], ['view']);
    for (const caller of [buyer('ann'), anonymous]) {
      for (const path of [`/v1/storefront/${campaign.id}`, `/v1/storefront?from=${campaign.createdAt}`]) {
        expect((await caller.get(path)).headers.get('cache-control')).toBe('private, no-store');
      }
    }
  });

  test.for([
    [undefined, 'not_eligible'],
    [['view'], 'price_changed'],
  ])('%j tells an outsider no price, and the shop any', async ([restricts, refusal]) => {
    const { campaign } = await restrict(['ann'], restricts);
    const [ann, bob] = [buyer('ann'), buyer('bob')];
    const { body: missing } = await bob.quote({ id: 'none' });
    for (const body of [{}, { sku: 'other' }]) expect((await bob.quote(campaign, body)).body).toEqual(missing);
    const refused = await bob.claim(campaign, { expectedAmount: 1 });
    expect(refused.outcome).toBe(refusal);
    expect(JSON.stringify(refused.body)).not.toMatch(/4950|9900/);
    expect((await ann.claim(campaign, { expectedAmount: 1 })).body.amount).toBe(4950);
    expect((await shop.quote(campaign, { buyerId: 'bob' })).body.originalAmount).toBe(9900);
  });

  test('joining and the discount quotes the discount to a member, and not_eligible to an outsider', async () => {
    const { campaign } = await restrict(['ann'], ['join', 'discount']);
    expect((await buyer('ann').quote(campaign)).body).toMatchObject({ eligible: true, amount: 4950 });
    expect((await buyer('bob').quote(campaign)).body).toMatchObject({
      eligible: false,
      code: 'not_eligible',
      discount: 0,
    });
  });

  test('the discount quotes an outsider the full price', async () => {
    const { campaign } = await restrict(['ann'], ['discount']);
    expect((await buyer('bob').quote(campaign)).body).toMatchObject({ eligible: true, discount: 0, amount: 9900 });
  });

  test('joining keeps outsiders from teams and packets too', async () => {
    const { campaign, audience } = await restrict(['ann']);
    const packet = await shop.create(redPacket({ audience: { id: audience.id } }));
    const { teamId } = await buyer('ann').win(campaign);
    expect(await outcomeOf(buyer('bob').claim(campaign, { teamId }))).toBe('not_eligible');
    expect(await outcomeOf(buyer('bob').claim(packet))).toBe('not_eligible');
    expect(await outcomeOf(buyer('ann').claim(packet))).toBe(201);
  });
});

test('a replacement is seen whole or not at all, and the result is exact', async () => {
  const { path, admitted } = await restrict(['a-old', 'kept', 'z-old']);
  const crowd = buyerIds(20_000, '抢');
  const probe = () => admitted('a-old', 'z-old', 'kept', 'a-new', crowd.at(-1));
  const [before, after] = [
    ['a-old', 'z-old', 'kept'],
    ['kept', 'a-new', crowd.at(-1)],
  ];
  let replacing = true;
  const replacement = bodyOf(shop.put(path, { buyerIds: ['a-new', 'kept', ...crowd] })).finally(() => {
    replacing = false;
  });
  while (replacing) expect([before, after]).toContainEqual(await probe());
  expect((await replacement).size).toBe(20_002);
  expect(await probe()).toEqual(after);
  const aroundTheEdge = buyerIds(20_500, '抢').slice(-1000);
  expect(await admitted(...aroundTheEdge)).toEqual(aroundTheEdge.slice(0, 500));
});
