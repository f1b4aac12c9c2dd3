import { createFixtures, type Flood, openTeams, ownOrders, requestsOf } from '../crowd-routes.js';
import { shareOfFlashSale } from '../shares.js';
import type { Workload } from '../trial.js';
import { owners } from './route-floods.js';

const reading =
  (flood: Flood, text: string): Workload =>
  async ({ url, campaignId, buyers }) => ({
    requests: requestsOf(flood, await createFixtures(url, campaignId, buyers.slice(0, owners)), buyers),
    expected: { status: 200, text },
    ordersPerAnswer: 0,
  });

export const ownOrderReads = shareOfFlashSale(
  { title: "A buyer's own orders", workload: reading(ownOrders, '"state":"held"') },
  80,
  'answersPerSecond',
);

export const openTeamReads = shareOfFlashSale(
  { title: '20 open teams', workload: reading(openTeams, '"state":"open"') },
  80,
  'answersPerSecond',
);
