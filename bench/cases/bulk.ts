import { limits } from '../../src/protocol/limits.js';
import { apiKey } from '../../test/support/servers/onrush.js';
import { type Case, ratio } from '../case.js';
import { floor } from '../flash-sale.js';
import { newBuyerIds } from '../load/buyers.js';
import { post } from '../load/requests.js';
import { bulkClaimsPath, createFlashSale, inChunks } from '../shop.js';
import type { Trial, Workload } from '../trial.js';

const connections = 4;
// Bulk claims use up buyers several times as fast as single ones.
const supplyFactor = 4;

const workload: Workload = async ({ url, campaignId, buyers }) => {
  await createFlashSale(url, campaignId);
  const count = Math.ceil((buyers.length * supplyFactor) / limits.bulkClaims) * limits.bulkClaims;
  const claims = newBuyerIds(count).map((buyerId) => ({ buyerId }));
  return {
    requests: inChunks(claims, limits.bulkClaims).map((chunk) =>
      post(bulkClaimsPath(campaignId), apiKey, { claims: chunk }),
    ),
    connections,
    expected: { status: 200 },
    ordersPerAnswer: limits.bulkClaims,
  };
};

export const bulk: Case = (database) => {
  const trial: Trial = { title: `Bulk claims, ${connections} connections`, design: 'onrush', database, workload };
  const goal = database === 'mariadb' ? {} : { must: 2, aim: 3 };
  return {
    trials: [floor, trial],
    targets: [ratio('Wins by bulk claims ÷ floor', [trial, 'ordersPerSecond'], [floor, 'answersPerSecond'], goal)],
  };
};
