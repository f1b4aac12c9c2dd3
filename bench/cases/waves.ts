import { setTimeout as sleep } from 'node:timers/promises';
import { dayMs, toTimestamp } from '../../src/protocol/time.js';
import { startOnrush } from '../../test/support/servers/onrush.js';
import { type Case, figureOf } from '../case.js';
import { percentilesOf } from '../figures.js';
import { flashSale, winningClaims } from '../flash-sale.js';
import type { Buyer } from '../load/buyers.js';
import { openConnections } from '../load/connection.js';
import { claimRequest, get } from '../load/requests.js';
import { shareOfFlashSale } from '../shares.js';
import { ampleItem, callAsShop, createFlashSale } from '../shop.js';
import { defaultConnections, type Plan, type Run, type Trial, type Workload } from '../trial.js';

const itemsOf = (count: number) =>
  Array.from({ length: count }, (_, place) => ({
    ...ampleItem,
    sku: `sku-${place}`,
    title: `Item number ${place}`,
    perBuyerLimit: 2,
  }));

/** The first wave has every item at a price of its own, which is the hardest case. The later ones share the items out. */
function createEvent(
  { url, campaignId }: Run,
  itemCount: number,
  waveCount: number,
  opensAt = Date.now(),
): Promise<unknown> {
  const items = itemsOf(itemCount);
  const waves = Array.from({ length: waveCount }, (_, wave) => ({
    startsAt: toTimestamp(opensAt + wave * dayMs),
    endsAt: toTimestamp(opensAt + wave * dayMs + dayMs / 12),
    perBuyerLimit: 3,
    items: items
      .filter((_, place) => wave === 0 || place % (waveCount - 1) === wave - 1)
      .map(({ sku, stock }) => ({ sku, release: stock / 2, price: 8900 })),
  }));
  return createFlashSale(url, campaignId, {
    endsAt: toTimestamp(opensAt + waveCount * dayMs),
    perBuyerLimit: 10,
    items,
    waves,
  });
}

/** Spread evenly, so that nearly every claim of a batch changes another item. */
const claimsOver = (run: Run, itemCount: number): Plan => ({
  ...winningClaims({ ...run, buyers: [] }),
  requests: run.buyers.map((buyer, place) =>
    claimRequest(run.campaignId, buyer, { sku: `sku-${(place * 7919) % itemCount}` }),
  ),
});

function event(items: number, waves: number, mustPercent: number): Case {
  const workload: Workload = (run) => createEvent(run, items, waves).then(() => claimsOver(run, items));
  return shareOfFlashSale({ title: `${items.toLocaleString('en')} items in ${waves} waves`, workload }, mustPercent);
}

export const waves = event(200, 9, 85);

export const manyWaves = event(1000, 200, 70);

const settingStock: Workload = async (run) => {
  await createFlashSale(run.url, run.campaignId, { items: itemsOf(1000) });
  return {
    ...claimsOver(run, 1000),
    async around(send) {
      let isOver = false;
      const sending = send().finally(() => {
        isOver = true;
      });
      const timesMs: number[] = [];
      await sleep(500);
      while (!isOver) {
        const items = itemsOf(1000).map(({ sku, stock }) => ({ sku, stock: stock + timesMs.length + 1 }));
        const startedAtMs = performance.now();
        await callAsShop(run.url, 'PUT', `/v1/campaigns/${run.campaignId}/stock`, { items });
        timesMs.push(performance.now() - startedAtMs);
        await sleep(250);
      }
      await sending;
      return { slowestMs: percentilesOf(timesMs).slowestMs };
    },
  };
};

export const setStock: Case = (database) => {
  const trial: Trial = {
    title: 'Setting 1,000 stocks beside a rush',
    design: 'onrush',
    database,
    workload: settingStock,
  };
  return {
    trials: [trial],
    targets: [
      figureOf(`${trial.title}: the slowest call`, [trial, 'slowestMs'], { unit: ' ms', bound: 'under', must: 200 }),
    ],
  };
};

/** A crowd asks again the moment it is refused. Gives how long after the start the first had won, and the page had turned. */
async function waitAt(url: string, campaignId: string, buyers: Buyer[], opensAt: number): Promise<number[]> {
  const [reader, ...crowd] = await openConnections(url, buyers.length + 1);
  async function until(
    connection: typeof reader,
    request: string,
    isOpen: (status: number, body: string) => boolean,
  ): Promise<number> {
    for (;;) {
      const { status = 0, body = '' } = (await connection?.send(request)) ?? {};
      if (isOpen(status, body)) break;
      if (status !== 200 && !body.includes('not_started'))
        throw new Error(`A waiting buyer was answered ${status}: ${body}`);
    }
    connection?.socket.destroy();
    if (Date.now() < opensAt) throw new Error('The wave opened early.');
    return Date.now() - opensAt;
  }
  const winning = crowd.map((connection, place) =>
    until(
      connection,
      claimRequest(campaignId, buyers[place] as Buyer, { sku: `sku-${place}` }),
      (status) => status === 201,
    ),
  );
  const turning = sleep(opensAt - 100 - Date.now()).then(() =>
    until(reader, get(`/v1/storefront/${campaignId}`), (_, body) => body.includes('"wave":{')),
  );
  return Promise.all([Promise.all(winning).then((timesMs) => Math.min(...timesMs)), turning]);
}

const openingOnTwo: Workload = async (run) => {
  const second = await startOnrush({ databaseUrl: run.database?.url });
  try {
    const urls = [run.url, second.url];
    // The default rate limit would refuse those who ask this often.
    await callAsShop(run.url, 'PATCH', '/v1/settings', { buyerRate: null });
    await createFlashSale(run.url, `${run.campaignId}-before`);
    await Promise.all(
      urls.map((url, place) =>
        warm(url, `${run.campaignId}-before`, run.buyers.slice(1000 + place * 10_000).slice(0, 10_000)),
      ),
    );
    const opensAt = Date.now() + 2500;
    await createEvent(run, 200, 9, opensAt);
    const each = defaultConnections / urls.length;
    const late = await Promise.all(
      urls.map((url, place) =>
        waitAt(url, run.campaignId, run.buyers.slice(place * each, (place + 1) * each), opensAt),
      ),
    );
    return {
      figures: {
        lateWinMs: Math.max(...late.map(([win = 0]) => win)),
        lateViewMs: Math.max(...late.map(([, view = 0]) => view)),
      },
    };
  } finally {
    await second.terminate();
  }
};

async function warm(url: string, campaignId: string, buyers: Buyer[]): Promise<void> {
  const sending = (await openConnections(url, 64)).map(async (connection) => {
    for (let buyer = buyers.pop(); buyer; buyer = buyers.pop()) await connection.send(claimRequest(campaignId, buyer));
    connection.socket.destroy();
  });
  await Promise.all(sending);
}

export const waveOpening: Case = (database) => {
  const title = 'A wave opens to a waiting crowd on two processes';
  const trial: Trial = { title, design: 'onrush', database, workload: openingOnTwo, warmUp: flashSale };
  const goal = { unit: ' ms', bound: 'under', must: 50 } as const;
  return {
    trials: [trial],
    targets: [
      figureOf(`${title}: the later first win`, [trial, 'lateWinMs'], goal),
      figureOf(`${title}: the later view`, [trial, 'lateViewMs'], goal),
    ],
  };
};
