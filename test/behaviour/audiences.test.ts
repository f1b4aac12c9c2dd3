import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { groupBuy, redPacket } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { buyerIds, idsOf, verdictsOf } from '../support/entries.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, anonymous, second } = useOnrush({ processes: 2 });

/** An audience, and a group buy at half price that is restricted to it. */
async function restrict(members, restricts?) {
  const id = randomUUID();
  const path = `/v1/audiences/${id}`;
  const audience = members && (await bodyOf(shop.put(path, { buyerIds: members })));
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

  test('admits nobody while it is missing, empty or deleted', async () => {
    const { path, admitted } = await restrict(undefined);
    expect(await admitted('ann')).toEqual([]);
    await shop.put(path, { buyerIds: ['ann'] });
    expect(await admitted('ann')).toEqual(['ann']);
    expect(await outcomeOf(shop.delete(path))).toBe(204);
    expect([await outcomeOf(shop.get(path)), await admitted('ann')]).toEqual(['not_found', []]);
    expect((await shop.put(path, { buyerIds: [] })).body.size).toBe(0);
    expect(await admitted('ann')).toEqual([]);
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
        expect((await caller.get(path)).headers.get('cache-control')).toMatch(/private|no-store/);
      }
    }
  });

  test('everything quotes the discount to a member, and not_eligible to an outsider', async () => {
    const { campaign } = await restrict(['ann']);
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
