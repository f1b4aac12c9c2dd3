import { type Case, figureOf } from '../case.js';
import { signedBuyers } from '../load/buyers.js';
import { post } from '../load/requests.js';
import { memoryMb } from '../memory.js';
import { shareOfFloor } from '../shares.js';
import { createFlashSale } from '../shop.js';
import type { Trial, Workload } from '../trial.js';

const joining =
  (crowd: number): Workload =>
  async ({ url, campaignId, pid, database }) => {
    const startsAt = new Date(Date.now() + 1_800_000).toISOString();
    await createFlashSale(url, campaignId, { startsAt, protection: { waitingRoom: { admitPerSecond: 1000 } } });
    const countWaiting = async () => Number(await database?.countRows('onrush_arrivals'));
    return {
      requests: signedBuyers(0, crowd).map(({ token }) => post(`/v1/campaigns/${campaignId}/passes`, token, {})),
      untilAllSent: true,
      expected: { status: 202 },
      ordersPerAnswer: 0,
      async around(send) {
        const [waitingBefore, memoryBeforeMb] = [await countWaiting(), memoryMb(pid, 'now')];
        await send();
        if ((await countWaiting()) !== waitingBefore + crowd) throw new Error('Not every buyer has a place.');
        return { addedMemoryMb: memoryMb(pid, 'peak') - memoryBeforeMb };
      },
    };
  };

export const waitingRoom: Case = (database, scale) => {
  const crowd = Math.ceil(200_000 * scale);
  const title = `${crowd.toLocaleString('en')} buyers join a waiting room`;
  const fields = { title, workload: joining(crowd), warmUp: joining(1000) };
  const trial: Trial = { ...fields, design: 'onrush', database };
  const { trials, targets } = shareOfFloor(fields, { must: 50 })(database, scale);
  targets.push(figureOf(`${title}: more RSS`, [trial, 'addedMemoryMb'], { unit: ' MB', bound: 'under', must: 200 }));
  return { trials, targets };
};
