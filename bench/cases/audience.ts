import type { Case } from '../case.js';
import { winningClaims } from '../flash-sale.js';
import { newBuyerIds } from '../load/buyers.js';
import { shareOfFlashSale } from '../shares.js';
import { callAsShop, createFlashSale } from '../shop.js';
import type { Workload } from '../trial.js';

/** Every buyer who claims is a member, so the audience outgrows `members` if there are more of them. */
const restrictedTo =
  (members: number): Workload =>
  async (run) => {
    const { url, campaignId, buyers } = run;
    const buyerIds = buyers.map(({ id }) => id).concat(newBuyerIds(Math.max(0, members - buyers.length)));
    // Sorted, so that those who claim do not lie together however the list is stored.
    await callAsShop(url, 'PUT', `/v1/audiences/${campaignId}`, { buyerIds: buyerIds.sort() });
    await createFlashSale(url, campaignId, { audience: { id: campaignId } });
    return winningClaims(run);
  };

export const audience: Case = (database, scale) => {
  const members = Math.ceil(1_000_000 * scale);
  const title = `Wins with an audience of ${members.toLocaleString('en')}`;
  return shareOfFlashSale({ title, workload: restrictedTo(members), warmUp: restrictedTo(0) }, 80)(database, scale);
};
