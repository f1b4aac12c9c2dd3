import { insertFrom, makeNumbers, numbers } from '../breadth/insert-from.js';
import type { Case } from '../case.js';
import { flashSale, winningClaims } from '../flash-sale.js';
import { withIdentities } from '../load/buyers.js';
import { shareOfFlashSale } from '../shares.js';
import { callAsShop, createFlashSale } from '../shop.js';
import type { Workload } from '../trial.js';

const limitedByTwo: Workload = async (run) => {
  await createFlashSale(run.url, run.campaignId, { limitBy: ['phone', 'device'] });
  return winningClaims({ ...run, buyers: run.buyers.map(withIdentities) });
};

export const identities = shareOfFlashSale({ title: 'Wins limited by two identities', workload: limitedByTwo }, 75);

/** The ids start with digits, as most of those that claim do, so the look-ups are scattered over the table. */
const amongBlocked =
  (count: number): Workload =>
  async (run) => {
    const columns = { buyer_id: "CONCAT(n * 7919 % 1000003, '-blocked-', n)", id: "CONCAT('block', n)", created_at: 0 };
    for (const sql of count > 0 ? [...makeNumbers(count), insertFrom('blocks', numbers(0, count), columns)] : [])
      await run.database?.execute(sql);
    await callAsShop(run.url, 'PUT', '/v1/buyers/scalper/block');
    return flashSale(run);
  };

export const blocks: Case = (database, scale) => {
  const count = Math.ceil(1_000_000 * scale);
  const title = `Wins with ${count.toLocaleString('en')} blocked buyers`;
  return shareOfFlashSale({ title, workload: amongBlocked(count), warmUp: amongBlocked(0) }, 90)(database, scale);
};
