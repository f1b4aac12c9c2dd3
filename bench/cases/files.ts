import { startOnrush } from '../../test/support/servers/onrush.js';
import { workbook } from '../../test/support/workbook.js';
import { type Case, figureOf } from '../case.js';
import { type Figures, percentilesOf } from '../figures.js';
import { flashSale } from '../flash-sale.js';
import { newBuyerIds } from '../load/buyers.js';
import { memoryMb } from '../memory.js';
import { callAsShop, createFlashSale, shopHeaders, storeOrders } from '../shop.js';
import type { Run, Trial } from '../trial.js';

/** Does the set-up, and gives the work to be timed, which gives the number of rows that it moved. */
type Transfer = (run: Run, rows: number) => Promise<(url: string) => Promise<number>>;

const claimers = 8;

/** Keeps a sale going for as long as the work takes. */
async function besideClaims(url: string, work: () => Promise<void>): Promise<Figures> {
  await createFlashSale(url, 'meanwhile');
  const waitsMs: number[] = [];
  let working = true;
  async function keepClaiming(): Promise<void> {
    while (working) {
      const sentAtMs = performance.now();
      await callAsShop(url, 'POST', '/v1/campaigns/meanwhile/claims', { buyerId: newBuyerIds(1)[0] });
      waitsMs.push(performance.now() - sentAtMs);
    }
  }
  const startedAtMs = performance.now();
  const done = work().finally(() => {
    working = false;
  });
  await Promise.all([done, ...Array.from({ length: claimers }, keepClaiming)]);
  const fileSeconds = (performance.now() - startedAtMs) / 1000;
  return { fileSeconds, answersPerSecond: waitsMs.length / fileSeconds, ...percentilesOf(waitsMs) };
}

const fileCase =
  (titleOf: (rows: string) => string, transfer: Transfer): Case =>
  (database, scale) => {
    const rows = Math.ceil(1_000_000 * scale);
    const title = `${titleOf(rows.toLocaleString('en'))}, beside ${claimers} connections that claim`;
    async function workload(run: Run): Promise<{ figures: Figures }> {
      const move = await transfer(run, rows);
      // A process of its own, so that the peak of memory is not the set-up's.
      const server = await startOnrush({ databaseUrl: run.database?.url });
      try {
        const figures = await besideClaims(server.url, async () => {
          const moved = await move(server.url);
          if (moved !== rows) throw new Error(`${moved} of ${rows} rows were moved.`);
        });
        return { figures: { ...figures, peakMemoryMb: memoryMb(server.pid, 'peak') } };
      } finally {
        await server.terminate();
      }
    }
    const trial: Trial = { title, design: 'onrush', database, workload, warmUp: flashSale };
    const targets = [
      figureOf(`${title}: time`, [trial, 'fileSeconds'], { unit: ' s', bound: 'under', must: 30 }),
      figureOf(`${title}: peak RSS`, [trial, 'peakMemoryMb'], { unit: ' MB', bound: 'under', must: 300 }),
    ];
    return { trials: [trial], targets };
  };

const importing =
  (fileOf: (rows: string[][]) => Buffer): Transfer =>
  async (_, rows) => {
    const body = fileOf([['用户ID', '姓名'], ...newBuyerIds(rows).map((id, index) => [id, `顾客${index}`])]);
    return async (url) => {
      const response = await fetch(`${url}/v1/audiences/members/import`, {
        method: 'POST',
        headers: shopHeaders,
        body,
      });
      if (!response.ok) throw new Error(await response.text());
      return ((await response.json()) as { audience: { size: number } }).audience.size;
    };
  };

const countRows = (path: string) => async (url: string) => {
  const { body } = await fetch(url + path, { headers: shopHeaders });
  let lines = 0;
  for await (const chunk of body ?? []) {
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
  }
  return lines - 1;
};

export const importCsv = fileCase(
  (rows) => `Import of ${rows} buyers from CSV`,
  importing((rows) => Buffer.from(rows.join('\r\n'))),
);

export const importXlsx = fileCase((rows) => `Import of ${rows} buyers from xlsx`, importing(workbook));

export const exportAudience = fileCase(
  (rows) => `Export of ${rows} buyers`,
  async ({ url }, rows) => {
    await callAsShop(url, 'PUT', '/v1/audiences/members', { buyerIds: newBuyerIds(rows) });
    return countRows('/v1/audiences/members/export');
  },
);

export const exportOrders = fileCase(
  (rows) => `Export of ${rows} orders`,
  async ({ url, campaignId }, rows) => {
    await createFlashSale(url, campaignId, { payWithinSeconds: 3600 });
    await storeOrders(url, campaignId, rows);
    return countRows(`/v1/exports/orders?campaignId=${campaignId}&timeZone=Asia/Shanghai`);
  },
);
