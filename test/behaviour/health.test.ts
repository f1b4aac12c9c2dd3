import { expect, test } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { Client, outcomeOf } from '../support/client.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, anonymous } = useOnrush();

test.for(['/healthz', '/readyz'])('%s is public, and does not look at credentials', async (path) => {
  expect(await outcomeOf(anonymous.get(path))).toBe(200);
  expect(await outcomeOf(new Client(shop.server, 'wrong').get(path))).toBe(200);
});

test('the audit can be narrowed to one campaign', async () => {
  const sale = await shop.create(flashSale());
  await shop.pay(await buyer().win(sale));
  expect(await shop.read('/v1/audit', { campaignId: sale.id })).toEqual({ ok: true, problems: [] });
});

test('the audit does not vouch for a campaign that does not exist', async () => {
  expect(await outcomeOf(shop.get('/v1/audit', { campaignId: 'missing' }))).toBe('not_found');
});
