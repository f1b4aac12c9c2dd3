import { limits } from '../../src/protocol/limits.js';
import { flashSale } from '../flash-sale.js';
import { shareOfFlashSale } from '../shares.js';
import { callAsShop } from '../shop.js';
import type { Workload } from '../trial.js';

/** Half of them want another type of event, and half another campaign. */
const workload: Workload = async (run) => {
  const { url } = run;
  const { data } = await callAsShop<{ data: unknown[] }>(url, 'GET', '/v1/subscriptions');
  for (let count = data.length; count < limits.subscriptions; count++) {
    const filter = count % 2 === 0 ? { types: ['team.formed'] } : { campaignIds: [`other-${count}`] };
    await callAsShop(url, 'POST', '/v1/subscriptions', { transport: 'webhook', url: `${url}/nothing`, ...filter });
  }
  return flashSale(run);
};

export const idleSubscriptions = shareOfFlashSale(
  { title: `Wins with ${limits.subscriptions} subscriptions that have nothing to send`, workload },
  90,
);
