import { type Case, figureOf } from '../case.js';
import { flashSale } from '../flash-sale.js';
import { bytesPerMb, memoryMb } from '../memory.js';
import { shareOfFlashSale } from '../shares.js';
import { storeOrders } from '../shop.js';
import type { Trial, Workload } from '../trial.js';

/** The stored orders are in the campaign being claimed, and the measured process stores them. */
const afterStoring =
  (orders: number): Workload =>
  async (run) => {
    const plan = await flashSale(run);
    await storeOrders(run.url, run.campaignId, orders);
    return {
      ...plan,
      async around(send) {
        await send();
        return {
          peakMemoryMb: memoryMb(run.pid, 'peak'),
          diskMb: Number(await run.database?.sizeBytes()) / bytesPerMb,
        };
      },
    };
  };

export const million: Case = (database, scale) => {
  const orders = Math.ceil(1_000_000 * scale);
  const title = `Wins with ${orders.toLocaleString('en')} orders stored`;
  const fields = { title, workload: afterStoring(orders), warmUp: flashSale };
  const { trials, targets } = shareOfFlashSale(fields, 70)(database, scale);
  const trial: Trial = { ...fields, design: 'onrush', database };
  targets.push(figureOf(`${title}: peak RSS`, [trial, 'peakMemoryMb'], { unit: ' MB', bound: 'under', must: 400 }));
  return { trials, targets };
};
