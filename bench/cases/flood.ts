import { flashSale } from '../flash-sale.js';
import type { Buyer } from '../load/buyers.js';
import { claimRequest, packRequests } from '../load/requests.js';
import { runWrk } from '../load/wrk.js';
import { shareOfFlashSale } from '../shares.js';
import { claimForAll } from '../shop.js';
import { defaultConnections, type Workload } from '../trial.js';

const connections = defaultConnections / 2;

/** The run fails if any of the other buyers gets anything but a win. */
const workload: Workload = async (run) => {
  const { url, campaignId, seconds } = run;
  const [flooder, ...buyers] = run.buyers as [Buyer, ...Buyer[]];
  const plan = await flashSale({ ...run, buyers });
  await claimForAll(url, campaignId, [flooder.id]);
  const requests = packRequests(Array(buyers.length).fill(claimRequest(campaignId, flooder)));
  return {
    ...plan,
    connections,
    async around(send) {
      await Promise.all([
        send(),
        runWrk(url, { requests, connections, seconds, expected: { status: 0, text: '"code"' } }),
      ]);
      return {};
    },
  };
};

export const flood = shareOfFlashSale({ title: 'Wins, all granted, while one buyer floods', workload });
