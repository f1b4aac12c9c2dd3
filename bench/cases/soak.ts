import { readdirSync } from 'node:fs';
import { type Case, figureOf } from '../case.js';
import { median } from '../figures.js';
import { flashSale } from '../flash-sale.js';
import type { Buyer } from '../load/buyers.js';
import { openLiveSocket } from '../load/live-socket.js';
import { atRate } from '../load/paced.js';
import { bytesPerMb, memoryMb } from '../memory.js';
import { callAsShop, createFlashSale, createGroupBuy, createRedPacket, type Order, shopHeaders } from '../shop.js';
import { subscribe } from '../subscribers.js';
import type { Run, Trial, Workload } from '../trial.js';

const visitsPerSecond = 10;
const visitsPerRound = 100;
const samples = 120;

/** The same buyers come back, so that a cache with a bound is not taken for a leak while it fills. */
const crowd = 500;

async function openRound(url: string, round: number): Promise<string[]> {
  const ids = ['sale', 'group', 'packet'].map((kind) => `${kind}-${round}`) as [string, string, string];
  await createFlashSale(url, ids[0], { payWithinSeconds: 30, paymentGraceSeconds: 0 });
  await createGroupBuy(url, ids[1]);
  await createRedPacket(url, ids[2], visitsPerRound);
  return ids;
}

/** Looks, watches on a socket of its own, claims, and then pays, cancels or walks away. */
async function visit(url: string, campaignId: string, buyer: Buyer, turn: number): Promise<void> {
  await callAsShop(url, 'GET', `/v1/storefront/${campaignId}`);
  const socket = await openLiveSocket(url, campaignId, buyer);
  const headers = { authorization: `Bearer ${buyer.token}`, 'idempotency-key': String(turn) };
  const response = await fetch(`${url}/v1/campaigns/${campaignId}/claims`, { method: 'POST', headers });
  const { id, amount, state } = (await response.json()) as Order & { state: string };
  if (response.status !== 201) throw new Error(`A claim was answered with ${response.status}.`);
  const reference = id;
  if (state === 'awarded') await callAsShop(url, 'POST', `/v1/orders/${id}/settle`, { reference });
  else if (turn % 4 < 2) await callAsShop(url, 'POST', `/v1/orders/${id}/pay`, { reference, amount });
  else if (turn % 4 === 2) await callAsShop(url, 'POST', `/v1/orders/${id}/cancel`);
  if (turn % 2 === 0) socket.close();
  else socket.terminate();
}

async function sample({ url, pid }: Run) {
  const metrics = await (await fetch(`${url}/metrics`, { headers: shopHeaders })).text();
  const heapMb = Number(/^nodejs_heap_size_used_bytes\S* (\d+)/m.exec(metrics)?.[1]) / bytesPerMb;
  return { rssMb: memoryMb(pid, 'now'), heapMb, handles: readdirSync(`/proc/${pid}/fd`).length };
}

/** Growth is the last quarter over the second, as the first warms up. The heap's lowest sample has the least garbage. */
const soakFor =
  (seconds: number): Workload =>
  async (run) => {
    const { url, buyers, pid } = run;
    const subscriber = await subscribe(run, 'webhook batches');
    const taken: Awaited<ReturnType<typeof sample>>[] = [];
    let round: Promise<string[]>;
    await Promise.all([
      atRate(visitsPerSecond, seconds, async (turn) => {
        if (turn % visitsPerRound === 0) round = openRound(url, turn / visitsPerRound);
        await visit(url, (await round)[turn % 3] as string, buyers[turn % crowd] as Buyer, turn);
      }),
      atRate(samples / seconds, seconds, async () => taken.push(await sample(run))),
    ]);
    await subscriber.close();

    const quarters = [0, 1, 2, 3].map((place) => taken.slice((place * samples) / 4, ((place + 1) * samples) / 4));
    const growthOf = (name: keyof (typeof taken)[number], summarise: (values: number[]) => number): number => {
      const levels = quarters.map((quarter) => summarise(quarter.map((values) => values[name])));
      console.error(`${name} by quarter: ${levels.map((level) => level.toFixed(1)).join(', ')}`);
      return Number(levels[3]) - Number(levels[1]);
    };
    const figures = {
      peakMemoryMb: memoryMb(pid, 'peak'),
      addedMemoryMb: growthOf('rssMb', median),
      addedHeapMb: growthOf('heapMb', (values) => Math.min(...values)),
      addedHandles: growthOf('handles', median),
    };
    return { figures };
  };

export const soak: Case = (database, scale) => {
  const seconds = Math.ceil(600 * scale);
  const title = `Soak of ${seconds} s`;
  const trial: Trial = { title, design: 'onrush', database, workload: soakFor(seconds), warmUp: flashSale };
  const targets = [
    figureOf(`${title}: growth of RSS`, [trial, 'addedMemoryMb'], { unit: ' MB', bound: 'under', must: 20 }),
    figureOf(`${title}: growth of the heap`, [trial, 'addedHeapMb'], { unit: ' MB', bound: 'under', must: 5 }),
    figureOf(`${title}: growth of handles`, [trial, 'addedHandles'], { unit: '', bound: 'under', must: 10 }),
  ];
  return { trials: [trial], targets };
};
