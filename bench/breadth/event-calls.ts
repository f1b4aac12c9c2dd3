import { text } from 'node:stream/consumers';
import { type Client, unwrap } from '../../src/client/node.js';
import { ampleItem } from '../shop.js';
import { createWavedSale, itemsFile, skusOf } from './event.js';
import { buyerOf, type History, idOf } from './history.js';
import type { Probe } from './probe.js';

type Answer = Parameters<typeof unwrap>[0];

/** The typed client's calls for waves, lines, buyers and files. An export is read to its end. */
export function eventProbes(url: string, client: Client, history: History): Probe[] {
  const { saleFrom } = history;
  const skus = skusOf(history);
  const { sku } = ampleItem;
  const entryIds: string[] = [];
  const calls: Record<string, (turn: number) => Promise<Answer>> = {
    'getCampaign, with waves': () => client.getCampaign('event'),
    'getStorefront, with waves': () => client.getStorefront('event'),
    'claim in a wave': (turn) => client.claim('event', { buyerId: `waved ${turn}`, sku: skus[0] }),
    setStock: (turn) => client.setStock('event', { items: skus.map((sku) => ({ sku, stock: 5000 + turn })) }),
    editItems: (turn) => client.editItems('event', { items: skus.map((sku) => ({ sku, title: `Title ${turn}` })) }),
    importItems: (turn) => client.importItems('event', Buffer.from(itemsFile(history, 6000 + turn))),
    exportItems: () => client.exportItems('event'),
    deleteItem: (turn) => client.deleteItem(`waved-${turn}`, skus[1] as string),
    deleteCampaign: (turn) => client.deleteCampaign(`waved-${turn}`),
    async enter(turn) {
      const answer = await client.enter('list', { buyerId: `entrant ${turn}` });
      entryIds.push(unwrap(answer).id);
      return answer;
    },
    getEntry: (turn) => client.getEntry(entryIds[turn] as string),
    withdrawEntry: (turn) => client.withdrawEntry(entryIds[turn] as string),
    'changeStock, which serves a line': () => client.changeStock('list', { sku, delta: 1 }),
    listEntries: () => client.listEntries({ campaignId: 'list', state: 'waiting' }),
    'listEntries, a rare state': () => client.listEntries({ state: 'withdrawn' }),
    'listEntries, one buyer': () => client.listEntries({ buyerId: 'entrant 0' }),
    listLines: () => client.listLines('list'),
    getLine: () => client.getLine('list', sku),
    getDraw: () => client.getDraw('draw'),
    listDrawEntries: () => client.listDrawEntries('draw'),
    listDrawRanking: () => client.listDrawRanking('draw'),
    exportEntries: () => client.exportEntries({ campaignId: 'list' }),
    exportRanking: () => client.exportRanking('draw'),
    'refundOrder, a part': (turn) =>
      client.refundOrder(idOf('order', saleFrom + 1), { restock: false, amount: 1 + turn }),
    getSalesReport: () => client.getSalesReport({ by: 'campaign' }),
    exportSalesReport: () => client.exportSalesReport({ by: 'campaign' }),
    search: () => client.search({ q: `payment-${saleFrom + 1}` }),
    getBuyer: () => client.getBuyer(buyerOf(saleFrom + 1)),
    blockBuyer: (turn) => client.blockBuyer(`blocked ${turn}`),
    unblockBuyer: (turn) => client.unblockBuyer(`blocked ${turn}`),
    exportBlocks: () => client.exportBlocks(),
    eraseBuyer: (turn) => client.eraseBuyer(buyerOf(turn)),
  };
  const probes = Object.entries(calls).map(([title, call]) => ({
    title: `Client: ${title}`,
    async run(turn: number) {
      const answer = unwrap(await call(turn));
      if (answer instanceof ReadableStream) await text(answer);
    },
  }));
  return [
    { title: 'POST /v1/campaigns, with waves', run: (turn) => createWavedSale(url, `waved-${turn}`, history) },
    ...probes,
  ];
}
