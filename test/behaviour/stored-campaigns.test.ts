import { expect, test } from 'vitest';
import { groupBuy, inSeconds } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';
import { copyOf } from '../support/rehearsals.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, database } = useOnrush();

test('a stored campaign that could not be created now still sells, is edited and is rehearsed', async () => {
  const campaign = await shop.create(groupBuy({ price: 1990 }));
  const [{ terms }] = await database.query('SELECT terms FROM onrush_campaigns');
  const faults = { audience: { id: 'gone', restricts: [] }, discount: { type: 'amount_off', amount: 2000 } };
  const stored = JSON.stringify({ ...JSON.parse(terms), ...faults, currency: 'RMB' });
  await database.query(`UPDATE onrush_campaigns SET terms = '${stored}'`);

  const order = await buyer().win(campaign);
  expect(order).toMatchObject({ amount: 1, currency: 'RMB' });
  await bodyOf(shop.cancel(order));
  const items = `/v1/campaigns/${campaign.id}/items`;
  await bodyOf(shop.edit(campaign, { title: 'New', endsAt: inSeconds(7200), ...faults }));
  await bodyOf(shop.patch(`${items}/42`, { title: 'New', price: 1990 }));
  await bodyOf(shop.post(items, { sku: '43', price: 5000, stock: 0 }), 201);
  await bodyOf(
    shop.post(`/v1/campaigns/${campaign.id}/import`, 'sku,price,stock\n42,19.90,2\n', { 'content-type': 'text/csv' }),
  );
  expect(await copyOf(shop, campaign)).toMatchObject({ currency: 'RMB', items: [{ stock: 2 }, { stock: 0 }] });
});
