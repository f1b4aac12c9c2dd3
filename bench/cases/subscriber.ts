import { flashSale } from '../flash-sale.js';
import { shareOfFlashSale } from '../shares.js';
import { subscribe } from '../subscribers.js';
import type { Workload } from '../trial.js';

/** The time runs until the subscriber has heard of the last order, so one that falls behind lowers the rate. */
const workload: Workload = async (run) => {
  const subscriber = await subscribe(run, 'webhook batches');
  return {
    ...(await flashSale(run)),
    drained: subscriber.hasHeardOf,
    async around(send) {
      await send().finally(subscriber.close);
      return {};
    },
  };
};

export const subscriber = shareOfFlashSale({ title: 'Wins with a subscriber to webhook batches', workload }, 70);
