import { type Client, RefusalError, unwrap } from 'onrush/client';

/** Opens a flash sale and a group buy for a month, unless they are there. Red packets are sent by users. */
export async function addSamples(onrush: Client, checkoutUrl: string): Promise<void> {
  const month = { startsAt: new Date().toISOString(), endsAt: new Date(Date.now() + 30 * 86_400_000).toISOString() };
  const common = { currency: 'CNY', checkoutUrl, ...month };
  const samples = [
    {
      ...common,
      id: 'sample-shoes',
      kind: 'flash_sale',
      title: 'Trail shoes 越野跑鞋',
      description: 'Half price, one pair each. 半价特惠，每人一双。',
      items: ['41', '42', '43'].map((sku) => ({
        sku,
        title: `Size ${sku} 码`,
        price: 9900,
        listPrice: 19_900,
        stock: 20,
      })),
    },
    {
      ...common,
      id: 'sample-mangoes',
      kind: 'group_buy',
      title: 'A crate of mangoes 整箱芒果',
      description: 'Bring a friend, and you both pay less. 邀请好友拼团，两人都省钱。',
      items: [{ sku: 'crate', title: '5 kg', price: 5900, stock: 100 }],
      discount: { type: 'amount_off', amount: 2000 },
      teamSize: 2,
      formWithinSeconds: 3600,
    },
  ] satisfies Parameters<Client['createCampaign']>[0][];

  for (const sample of samples) {
    const created = await onrush.createCampaign(sample);
    if (created.ok) continue;
    if (created.code !== 'already_exists') throw new RefusalError(created);
    // The shop may have had another address when it last ran.
    const stored = unwrap(await onrush.getCampaign(sample.id));
    if (stored.checkoutUrl !== checkoutUrl && stored.status !== 'voided')
      unwrap(await onrush.editCampaign(sample.id, { checkoutUrl }));
  }
}
