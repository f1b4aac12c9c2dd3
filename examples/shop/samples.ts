import { type Client, RefusalError } from 'onrush/client';

/** Opens a flash sale and a group buy for a month, unless they are there. Red packets are sent by users. */
export async function addSamples(onrush: Client): Promise<void> {
  const month = { startsAt: new Date().toISOString(), endsAt: new Date(Date.now() + 30 * 86_400_000).toISOString() };
  const results = [
    await onrush.createCampaign({
      id: 'sample-shoes',
      kind: 'flash_sale',
      title: 'Trail shoes',
      description: 'Half price, one pair each.',
      currency: 'CNY',
      ...month,
      items: ['41', '42', '43'].map((sku) => ({
        sku,
        title: `Size ${sku}`,
        price: 9900,
        listPrice: 19_900,
        stock: 20,
      })),
    }),
    await onrush.createCampaign({
      id: 'sample-mangoes',
      kind: 'group_buy',
      title: 'A crate of mangoes',
      description: 'Bring a friend, and you both pay less.',
      currency: 'CNY',
      ...month,
      items: [{ sku: 'crate', title: '5 kg', price: 3900, listPrice: 5900, stock: 100 }],
      teamSize: 2,
      formWithinSeconds: 3600,
    }),
  ];
  for (const result of results) if (!result.ok && result.code !== 'already_exists') throw new RefusalError(result);
}
