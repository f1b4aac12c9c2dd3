import { describe, expect, test } from 'vitest';
import { sqliteDialect } from '../../src/database/sqlite/dialect.js';
import { prepareStoreChanges, rememberAsLoaded } from '../../src/database/store-changes.js';
import { campaigns } from '../../src/rules/campaigns/campaign.js';
import { editCampaign } from '../../src/rules/campaigns/edit-campaign.js';
import { claimUnits } from '../../src/rules/claims/claim-units.js';
import { lapse, orders } from '../../src/rules/orders/order.js';
import { winsByLapse, winsOfBuyer } from '../../src/rules/orders/orders-of-buyer.js';
import { Records } from '../../src/rules/records/records.js';
import { claimOf, flashSale, groupBuy } from './memory-ledger.js';

const forgetful = { ...claimUnits, needs: undefined };

describe('reading a record that was not asked for is an assertion', () => {
  test("so a claim that forgets its buyer's orders cannot pass the limit", () => {
    const sale = flashSale();
    sale.win('ann');
    expect(() => sale.run(forgetful, claimOf('ann'))).toThrow(
      'onrush_orders was read by buyerId, campaignId, lapsed before it was loaded',
    );
    expect(sale.view().items[0].held).toBe(1);
  });

  test('for a team, a membership and a named audience too', () => {
    const unlimited = { perBuyerLimit: null, maxUnpaidHolds: null };
    const group = groupBuy(unlimited);
    const { teamId } = group.win('ann');
    expect(() => group.run(forgetful, claimOf('bob', { teamId }))).toThrow('onrush_teams was read');

    const audience = { id: 'vip', restricts: ['join'] };
    expect(() => flashSale({ ...unlimited, audience }).run(forgetful, claimOf('ann'))).toThrow('memberships was read');
    expect(() => flashSale().run({ ...editCampaign, namesAudiences: undefined }, { edit: { audience } })).toThrow(
      'An audience was read',
    );
  });

  const ann = { buyerId: 'ann', campaignId: 'sale', lapsed: lapse.yes };

  test.for([
    ['another buyer', winsByLapse, { ...ann, buyerId: 'bob' }, 3],
    ['another campaign', winsByLapse, { ...ann, campaignId: 'other' }, 3],
    ['other orders of the buyer', winsByLapse, { ...ann, lapsed: lapse.no }, 3],
    ['more of them', winsByLapse, ann, 4],
    ['a wider lookup', winsOfBuyer, ann, 3],
  ])('a question does not answer for %s', ([, lookup, key, enough]) => {
    const records = new Records();
    records.ask(winsByLapse, ann, 3);
    expect(() => records.find(winsByLapse, ann, 3)).toThrow('before it was loaded');
    records.takeQuestions();
    expect(records.find(winsByLapse, ann, 3)).toEqual([]);
    expect(() => records.find(lookup, key, enough)).toThrow('before it was loaded');
  });

  test('a wider question answers for a narrower one, with the records as they now stand', () => {
    const records = new Records();
    const order = { ...ann, id: '1', lapsed: lapse.no };
    records.ask(winsOfBuyer, ann);
    records.ask(winsByLapse, ann);
    expect(records.takeQuestions()).toHaveLength(1);
    records.add(orders, order);
    expect(records.find(winsByLapse, ann)).toEqual([]);
    order.lapsed = lapse.yes;
    expect(records.find(winsByLapse, ann)).toEqual([order]);
  });
});

test('an operation that answers nothing is decided once, and one that changes terms last', () => {
  const calls = [];
  const noting = (name, changesTerms) => [{ changesTerms, decide: () => void calls.push(name) }];
  flashSale().runAll(noting('terms', true), noting('other'));
  expect(calls).toEqual(['other', 'terms']);
});

test('loaded JSON cannot be edited in place, and is stored only if it is replaced', () => {
  const store = prepareStoreChanges(sqliteDialect, campaigns, campaigns.key);
  const [campaign] = flashSale({ metadata: { tags: [] } }).batch.records.loaded(campaigns);
  const changes = { records: [campaign], removed: [], asLoaded: new Map() };
  rememberAsLoaded(changes.asLoaded, campaign);

  expect(() => campaign.terms.metadata.tags.push('new')).toThrow(TypeError);
  expect(store(changes)).toEqual([]);
  campaign.terms = { ...campaign.terms, metadata: { tags: ['new'] } };
  expect(store(changes)).toEqual([
    {
      sql: expect.stringContaining('SET terms = ? WHERE'),
      params: [expect.stringContaining('{"tags":["new"]}'), campaign.id],
    },
  ]);
});
