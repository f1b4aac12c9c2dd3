// 3,000 buyers on one route, each asking again as soon as they have an answer, while the shop goes on working.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Case } from '../case.js';
import { createFixtures, type Fixtures, type Flood, floods, requestsOf, titleOf } from '../crowd-routes.js';
import type { Figures } from '../figures.js';
import { flashSale } from '../flash-sale.js';
import { type Buyer, newBuyerIds } from '../load/buyers.js';
import { openConnections } from '../load/connection.js';
import { openLiveSocket } from '../load/live-socket.js';
import { atRate } from '../load/paced.js';
import { memoryMb } from '../memory.js';
import { claimForAll, type Order } from '../shop.js';
import { startShop } from '../shop-process.js';
import { shopTargets } from '../shop-targets.js';
import type { Run, Trial, Workload } from '../trial.js';

const paymentsPerSecond = 10;

/** Enough that none of them meets the rate limit. */
export const owners = 20_000;

/** Each of these asks once, and says whether it was served. */
type Askers = { ask(): Promise<boolean>; leave(): void }[];

type Gather = (run: Run, fixtures: Fixtures, crowd: number) => Promise<Askers>;

const onRoute =
  (flood: Flood): Gather =>
  async ({ url, buyers }, fixtures, crowd) => {
    const requests = requestsOf(flood, fixtures, buyers.slice(owners));
    let turn = 0;
    return (await openConnections(url, crowd)).map((connection) => ({
      async ask() {
        const { status, body } = await connection.send(requests[turn++ % requests.length] as string);
        if (status === 503 || flood.statuses.includes(status)) return status !== 503;
        throw new Error(`${titleOf(flood)} answered ${status}: ${body}`);
      },
      leave: () => connection.socket.destroy(),
    }));
  };

/** Each opens a socket, takes its snapshot and leaves. */
const onSockets: Gather = async ({ url }, { sale, owners: buyers }, crowd) =>
  buyers.slice(0, crowd).map((buyer: Buyer) => ({
    async ask() {
      const socket = await openLiveSocket(url, sale, buyer);
      const isServed = await new Promise<boolean>((resolve) =>
        socket.on('message', (data) => {
          const { type } = JSON.parse(String(data));
          if (type === 'snapshot' || type === 'error') resolve(type === 'snapshot');
        }),
      );
      socket.close();
      await once(socket, 'close');
      return isServed;
    },
    leave() {},
  }));

async function keepAsking(askers: Askers, seconds: number): Promise<Figures> {
  const startMs = performance.now();
  let [answers, served] = [0, 0];
  await Promise.all(
    askers.map(async ({ ask }) => {
      for (; performance.now() < startMs + seconds * 1000; answers++) if (await ask()) served++;
    }),
  );
  const answersPerSecond = (1000 * answers) / (performance.now() - startMs);
  return { answersPerSecond, shedPercent: 100 * (1 - served / answers) };
}

const beside =
  (gather: Gather, crowd: number): Workload =>
  async (run) => {
    const { url, campaignId, buyers, seconds, pid } = run;
    const fixtures = await createFixtures(url, campaignId, buyers.slice(0, owners));
    const holds = await claimForAll(url, campaignId, newBuyerIds(paymentsPerSecond * seconds));
    const askers = await gather(run, fixtures, crowd);
    // The events of the set-up are no part of the flood.
    await sleep(500);
    const shop = await startShop(url, campaignId);
    const paying = atRate(paymentsPerSecond, seconds, async (turn) => shop.pay(holds[turn] as Order));
    const [figures] = await Promise.all([keepAsking(askers, seconds), paying]);
    for (const { leave } of askers) leave();
    return { figures: { ...figures, ...(await shop.stop()), peakMemoryMb: memoryMb(pid, 'peak') } };
  };

export const routeFloods: Case = (database, scale) => {
  const crowd = Math.ceil(3000 * scale);
  const ways = [
    ...floods.map((flood) => ({ title: titleOf(flood), gather: onRoute(flood) })),
    { title: 'GET /v1/live', gather: onSockets },
  ];
  const trials = ways.map(
    ({ title, gather }): Trial => ({
      title: `Flood of ${title}`,
      design: 'onrush',
      database,
      distanceMs: 5,
      warmUp: flashSale,
      workload: beside(gather, crowd),
    }),
  );
  return { trials, targets: trials.flatMap(shopTargets) };
};
