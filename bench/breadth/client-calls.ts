import { type Client, eachEntry, type Refund, unwrap } from '../../src/client/node.js';
import { ampleItem, createFlashSale } from '../shop.js';
import { type History, idOf } from './history.js';
import type { Probe } from './probe.js';

/** The writes go through the typed client, and each works on what those before it made. */
export function clientProbes(url: string, client: Client, { saleFrom }: History): Probe[] {
  const ids: Record<string, string[]> = {};
  const idAt = (title: string, turn: number) => ids[title]?.[turn] as string;
  const making = (title: string, make: (turn: number) => Promise<{ id: string }>): Probe => ({
    title,
    run: async (turn) => {
      ids[title] = [...(ids[title] ?? []), (await make(turn)).id];
    },
  });
  const claim = (title: string, campaignId: string) =>
    making(title, async (turn) => unwrap(await client.claim(campaignId, { buyerId: `${title} ${turn}` })));
  const { sku, price: amount } = ampleItem;
  const payout = { reference: 'payout' };

  const calls: Probe[] = [
    claim('claim in a sale', 'sale'),
    claim('claim a share', 'packet'),
    claim('claim a seat', 'group'),
    making('buy', async (turn) => unwrap(await client.buy('sale', { buyerId: `buy ${turn}` }))),
    making('payOrder', async (turn) => {
      return unwrap(await client.payOrder(idAt('buy', turn), { reference: `paid ${turn}`, amount })).order;
    }),
    making(
      'refundOrder',
      async (turn) => unwrap(await client.refundOrder(idAt('buy', turn), { restock: true })).refund as Refund,
    ),
    making('completeRefund', async (turn) => unwrap(await client.completeRefund(idAt('refundOrder', turn), payout))),
    making('cancelOrder', async (turn) => unwrap(await client.cancelOrder(idAt('claim in a sale', turn)))),
    making('settleOrder', async (turn) => unwrap(await client.settleOrder(idAt('claim a share', turn), payout))),
    making('createCampaign', async (turn) => (await createFlashSale(url, `new-${turn}`)) as { id: string }),
    making('editCampaign', async (turn) => unwrap(await client.editCampaign('sale', { title: `Title ${turn}` }))),
    making('changeStock', async () => unwrap(await client.changeStock('sale', { sku, delta: 1 }))),
    making('voidCampaign', async (turn) => unwrap(await client.voidCampaign(`new-${turn}`, { refundPaid: true }))),
    { title: 'quote', run: async () => unwrap(await client.quote('sale', { buyerId: 'quoted' })) },
    {
      title: 'claimInBulk, 100 claims',
      async run(turn) {
        const claims = Array.from({ length: 100 }, (_, place) => ({ buyerId: `bulk ${turn} ${place}` }));
        unwrap(await client.claimInBulk('sale', { claims }));
      },
    },
    {
      title: 'eachEntry, 200 orders',
      async run() {
        const to = idOf('order', saleFrom + 199);
        for await (const entry of eachEntry((after) => client.listOrders({ campaignId: 'sale', after })))
          if (unwrap(entry).id === to) return;
      },
    },
    { title: 'getMetrics', run: async () => unwrap(await client.getMetrics()) },
  ];
  return calls.map((probe) => ({ ...probe, title: `Client: ${probe.title}` }));
}
