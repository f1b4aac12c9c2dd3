// A shop's event beside the history, made through the API. Its size goes with the history's.
import { type Client, unwrap } from '../../src/client/node.js';
import { dayMs, toTimestamp } from '../../src/protocol/time.js';
import { newBuyerIds } from '../load/buyers.js';
import { ampleItem, callForEach, createDraw, createFlashSale, inChunks } from '../shop.js';
import { until } from '../until.js';
import type { History } from './history.js';

export const skusOf = ({ orders }: History): string[] =>
  Array.from({ length: Math.max(10, orders / 1000) }, (_, place) => `尺码-${(place * 7919) % 1009}`);

export function createWavedSale(url: string, id: string, history: History): Promise<unknown> {
  const skus = skusOf(history);
  const waves = inChunks(skus, 5).map((own, wave) => ({
    startsAt: toTimestamp(Date.now() + wave * dayMs),
    endsAt: toTimestamp(Date.now() + (wave + 0.5) * dayMs),
    items: own.map((sku) => ({ sku, release: 100, price: 8900 })),
  }));
  const items = skus.map((sku) => ({ ...ampleItem, sku, title: `Runner ${sku}` }));
  return createFlashSale(url, id, { items, waves, endsAt: toTimestamp(Date.now() + waves.length * dayMs) });
}

/** Makes the sale `event`, the waiting list `list`, the finished draw `draw`, and blocks. */
export async function setUpEvent(url: string, client: Client, history: History): Promise<void> {
  const entries = history.orders / 50;
  await createWavedSale(url, 'event', history);
  await createFlashSale(url, 'list', { items: [{ ...ampleItem, stock: 0 }], waitingList: true });
  await createDraw(url, 'draw', entries / 10);
  for (const id of ['list', 'draw'])
    await callForEach(newBuyerIds(entries), async (buyerId) => unwrap(await client.enter(id, { buyerId })));
  await callForEach(newBuyerIds(entries / 10), async (buyerId) => unwrap(await client.blockBuyer(buyerId)));
  unwrap(await client.editCampaign('draw', { drawAt: toTimestamp(Date.now()) }));
  await until('the draw was made', async () => unwrap(await client.getDraw('draw')).state === 'drawn', 100);
}

export const itemsFile = (history: History, stock: number): string =>
  ['sku,price,stock', ...skusOf(history).map((sku) => `${sku},99.00,${stock}`)].join('\n');
