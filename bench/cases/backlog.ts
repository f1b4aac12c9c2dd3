import { type Case, figureOf } from '../case.js';
import { newBuyerIds } from '../load/buyers.js';
import { claimForAll, createFlashSale } from '../shop.js';
import { subscribe, type Way } from '../subscribers.js';
import type { Trial, Workload } from '../trial.js';

const musts: Record<Way, number> = { 'webhook batches': 10_000, AMQP: 10_000, 'single webhooks': 1500 };

const draining =
  (way: Way, events: number): Workload =>
  async (run) => {
    await createFlashSale(run.url, run.campaignId);
    const subscriber = await subscribe(run, way, true);
    try {
      await claimForAll(run.url, run.campaignId, newBuyerIds(events));
      const startedAtMs = performance.now();
      await subscriber.resume();
      await subscriber.hasHeardOf(events);
      return { figures: { eventsPerSecond: (events * 1000) / (performance.now() - startedAtMs) } };
    } finally {
      await subscriber.close();
    }
  };

export const backlog: Case = (database, scale) => {
  const events = Math.ceil(100_000 * scale);
  const rows = (Object.keys(musts) as Way[]).map((way) => {
    const title = `${events.toLocaleString('en')} events drain by ${way}`;
    const servers: Trial['servers'] = way === 'AMQP' ? ['rabbitmq'] : [];
    const trial: Trial = {
      title,
      design: 'onrush',
      database,
      servers,
      workload: draining(way, events),
      warmUp: draining(way, 2000),
    };
    return {
      trial,
      target: figureOf(title, [trial, 'eventsPerSecond'], { unit: '/s', bound: 'at least', must: musts[way] }),
    };
  });
  return { trials: rows.map(({ trial }) => trial), targets: rows.map(({ target }) => target) };
};
