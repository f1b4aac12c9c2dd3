import { expect, test } from 'vitest';
import { newAudience, wavesOf } from '../behaviour/whole-events.js';
import { flashSale, groupBuy } from '../support/campaigns.js';
import { useOnrush } from '../support/running-onrush.js';
import { runOnrush } from '../support/servers/onrush.js';

const { shop, servers } = useOnrush();

const items = ['a', 'b'].map((sku) => ({ sku, price: 100, stock: 6, perBuyerLimit: 1 }));

test.for([
  ['a protected draft', () => flashSale({ draft: true, protection: { pass: true } })],
  ['a sale of the shop alone', () => flashSale({ shopOnly: true })],
  ['a group buy that only members may join', (memberAudienceId) => groupBuy({ memberAudienceId, minTeamSize: 2 })],
])('made-up buyers sell out %s with waves and identities', async ([, requestWith]) => {
  const audienceId = await newAudience(shop);
  const waves = wavesOf({ audienceId, perBuyerLimit: 1 }, { items: [{ sku: 'a', release: 6 }] });
  const campaign = await shop.create({ ...requestWith(audienceId), items, waves, limitBy: ['phone', 'device'] });
  const args = ['--url', servers[0].url, '--buyers', '12', '--connections', '4', '--threads', '1', '--json'];
  const { code, stdout, stderr } = await runOnrush(['rehearse', campaign.id, ...args]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(JSON.parse(stdout)).toMatchObject({ stock: 12, won: 12, audit: { ok: true } });
  expect(await shop.campaign(campaign)).toEqual(campaign);
});
