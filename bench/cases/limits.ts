import { type Case, ratio } from '../case.js';
import { flashSale, winsOf } from '../flash-sale.js';
import { callAsShop } from '../shop.js';
import type { Trial, Workload } from '../trial.js';

const unlimitedSale: Workload = async (run) => {
  await callAsShop(run.url, 'PATCH', '/v1/settings', { buyerRate: null });
  return flashSale(run);
};

/** What Redis and the default rate limit cost a direct claim, each alone and both together. */
export const limits: Case = (database) => {
  const plain = winsOf('onrush', database);
  const unlimited: Trial = { ...plain, title: 'Wins with no rate limit', workload: unlimitedSale };
  const onRedis: Trial = { ...plain, title: 'Wins with Redis', servers: ['redis'] };
  const unlimitedOnRedis: Trial = { ...unlimited, title: 'Wins with Redis and no rate limit', servers: ['redis'] };
  const share = (over: Trial, under: Trial, must: number) =>
    ratio(`${over.title} ÷ ${under.title.toLowerCase()}`, [over, 'ordersPerSecond'], [under, 'ordersPerSecond'], {
      unit: '%',
      must,
    });
  return {
    trials: [plain, unlimited, onRedis, unlimitedOnRedis],
    targets: [share(plain, unlimited, 95), share(onRedis, unlimitedOnRedis, 85), share(onRedis, plain, 85)],
  };
};
