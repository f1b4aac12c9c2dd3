import type { Case } from '../case.js';
import { winningClaims } from '../flash-sale.js';
import { newBuyerIds } from '../load/buyers.js';
import { claimRequest } from '../load/requests.js';
import { shareOfFlashSale } from '../shares.js';
import { claimForAll, createGroupBuy, teamSize } from '../shop.js';
import type { Workload } from '../trial.js';

// One claim in every `teamSize` opens a team, as when all teams fill. The requests are made beforehand, so the others
// join teams that were opened beforehand.
const amongOpenTeams =
  (least: number): Workload =>
  async (run) => {
    const { url, campaignId, buyers } = run;
    await createGroupBuy(url, campaignId);
    const leaders = await claimForAll(
      url,
      campaignId,
      newBuyerIds(Math.max(least, Math.ceil(buyers.length / teamSize))),
    );
    const bodyOf = (index: number) =>
      index % teamSize === 0 ? {} : { teamId: leaders[(Math.floor(index / teamSize) * 7919) % leaders.length]?.teamId };
    return {
      ...winningClaims(run),
      requests: buyers.map((buyer, index) => claimRequest(campaignId, buyer, bodyOf(index))),
    };
  };

export const groupBuy: Case = (database, scale) => {
  const teams = Math.ceil(100_000 * scale);
  const title = `Group-buy claims among ${teams.toLocaleString('en')} open teams`;
  return shareOfFlashSale({ title, workload: amongOpenTeams(teams), warmUp: amongOpenTeams(0) }, 75)(database, scale);
};
