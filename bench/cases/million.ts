import { existsSync, readFileSync } from 'node:fs';
import type { Case } from '../case.js';
import { flashSale, shareOfFlashSale } from '../flash-sale.js';
import { newBuyerIds } from '../load/buyers.js';
import { claimForAll } from '../shop.js';
import type { Workload } from '../trial.js';

const fillStep = 10_000;
const bytesPerMb = 1_000_000;

/** Only Linux keeps this figure for another process. */
function peakMemoryMb(pid: number): number | undefined {
  const path = `/proc/${pid}/status`;
  const kibibytes = existsSync(path) ? /VmHWM:\s*(\d+)/.exec(readFileSync(path, 'utf8'))?.[1] : undefined;
  return kibibytes ? (Number(kibibytes) * 1024) / bytesPerMb : undefined;
}

/** The stored orders are in the campaign being claimed, and the measured process stores them. */
const afterStoring =
  (orders: number): Workload =>
  async (stage) => {
    const plan = await flashSale(stage);
    for (let left = orders; left > 0; left -= fillStep) {
      await claimForAll(stage.url, stage.campaignId, newBuyerIds(Math.min(left, fillStep)));
    }
    return {
      ...plan,
      async around(send) {
        await send();
        return {
          peakMemoryMb: peakMemoryMb(stage.pid),
          diskMb: Number(await stage.database?.sizeBytes()) / bytesPerMb,
        };
      },
    };
  };

export const million: Case = (database, scale) => {
  const orders = Math.ceil(1_000_000 * scale);
  const title = `Wins with ${orders.toLocaleString('en')} orders stored`;
  const fields = { title, workload: afterStoring(orders), warmUp: flashSale };
  const { trials, targets } = shareOfFlashSale(fields, 70)(database, scale);
  return {
    trials,
    targets: [
      ...targets,
      {
        title: `${title}: peak RSS`,
        value: (read) => read({ ...fields, design: 'onrush', database }, 'peakMemoryMb'),
        unit: ' MB',
        bound: 'under',
        must: 400,
      },
    ],
  };
};
