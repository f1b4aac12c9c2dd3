// Three ways to ask for ten times too much. A calm load comes before and after on the same process, and their mean is
// the measure, because the table grows by up to a million orders meanwhile.
import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { finished } from 'node:stream/promises';
import { limits } from '../../src/protocol/limits.js';
import { apiKey } from '../../test/support/servers/onrush.js';
import { type Case, figureOf } from '../case.js';
import type { Figures } from '../figures.js';
import { flashSale, winningClaims } from '../flash-sale.js';
import { newBuyerIds } from '../load/buyers.js';
import { sendCrowd } from '../load/crowd.js';
import { atRate } from '../load/paced.js';
import { packRequests } from '../load/requests.js';
import { runWrk } from '../load/wrk.js';
import { memoryMb } from '../memory.js';
import { ampleItem, bulkClaimsPath, callAsShop, claimForAll, createFlashSale, readItem } from '../shop.js';
import { defaultConnections, type Run, type Trial, type Workload } from '../trial.js';

const factor = 10;
const paymentsPerSecond = 20;

/** With ten times the connections, this puts about ten seconds' wins in flight. */
const crowdDepth = 50;

/** Sends claims for the run's seconds, and says how many were answered. `best` is absent under a calm load. */
type Send = (run: Run, best?: number) => Promise<{ claims: number; seconds: number }>;

/** Each connection claims again as soon as it has its answer. */
const singly: Send = async (run, best) => {
  const { answered, firstSentAtMs, lastAnsweredAtMs } = await runWrk(run.url, {
    requests: packRequests(winningClaims(run).requests),
    connections: defaultConnections * (best ? factor : 1),
    seconds: run.seconds,
    expected: { status: 0 },
  });
  return { claims: answered, seconds: (lastAnsweredAtMs - firstSentAtMs) / 1000 };
};

const inCrowd: Send = (run, best) =>
  best
    ? sendCrowd(run.url, {
        requests: winningClaims(run).requests,
        connections: defaultConnections * factor,
        depth: crowdDepth,
        seconds: run.seconds,
      })
    : singly(run);

/** Only in bulk can one machine keep offering ten times the best rate. A body that was refused is sent again. */
const inBulk: Send = async ({ url, campaignId, seconds }, best) => {
  const agent = new Agent({ keepAlive: true });
  const headers = { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' };
  const refused: Buffer[] = [];
  const startMs = performance.now();
  let claims = 0;

  async function send(): Promise<void> {
    const body =
      refused.pop() ??
      Buffer.from(JSON.stringify({ claims: newBuyerIds(limits.bulkClaims).map((buyerId) => ({ buyerId })) }));
    const call = request(url + bulkClaimsPath(campaignId), { method: 'POST', headers, agent }).end(body);
    const [response] = (await once(call, 'response')) as [IncomingMessage];
    await finished(response.resume());
    if (response.statusCode === 503) refused.push(body);
    else if (response.statusCode !== 200) throw new Error(`A bulk claim was answered with ${response.statusCode}.`);
    claims += limits.bulkClaims;
  }
  async function sendInTurn(): Promise<void> {
    while (performance.now() < startMs + seconds * 1000) await send();
  }

  await (best
    ? atRate((factor * best) / limits.bulkClaims, seconds, send)
    : Promise.all(Array.from({ length: 4 }, sendInTurn)));
  agent.destroy();
  return { claims, seconds: (performance.now() - startMs) / 1000 };
};

/** For holds of the same campaign, made beforehand. */
async function preparePayments({ url, campaignId, seconds }: Run): Promise<() => Promise<Figures>> {
  const holds = await claimForAll(url, campaignId, newBuyerIds(paymentsPerSecond * seconds));
  return async () => {
    let slowestPaymentMs = 0;
    await atRate(paymentsPerSecond, seconds, async (turn) => {
      const { id, amount } = holds[turn] as (typeof holds)[number];
      const sentAtMs = performance.now();
      await callAsShop(url, 'POST', `/v1/orders/${id}/pay`, { reference: id, amount }).catch(() => {});
      slowestPaymentMs = Math.max(slowestPaymentMs, performance.now() - sentAtMs);
    });
    const { sold } = await readItem(url, campaignId, ampleItem.sku);
    return { paidPercent: (100 * sold) / holds.length, slowestPaymentMs };
  };
}

/** The part of a run between two fractions of it. */
const partOf = (run: Run, from: number, to: number): Run => ({
  ...run,
  buyers: run.buyers.slice(run.buyers.length * from, run.buyers.length * to),
  seconds: run.seconds * (to - from),
});

const overloadBy =
  (send: Send): Workload =>
  async (run) => {
    const { url, campaignId, pid } = run;
    const countOrders = () => readItem(url, campaignId, ampleItem.sku).then(({ held, sold }) => held + sold);
    async function ratesOf(sending: () => ReturnType<Send>) {
      const before = await countOrders();
      const { claims, seconds } = await sending();
      return { answersPerSecond: claims / seconds, ordersPerSecond: ((await countOrders()) - before) / seconds };
    }
    const calmRateIn = async (part: Run) => (await ratesOf(() => send(part))).ordersPerSecond;

    await createFlashSale(url, campaignId);
    const first = await calmRateIn(partOf(run, 0, 0.25));
    const middle = partOf(run, 0.25, 0.75);
    const pay = await preparePayments(middle);
    const [rates, payments] = await Promise.all([ratesOf(() => send(middle, first)), pay()]);
    const last = await calmRateIn(partOf(run, 0.75, 1));
    const shares = {
      keptPercent: (200 * rates.ordersPerSecond) / (first + last),
      ofFirstPercent: (100 * rates.ordersPerSecond) / first,
      shedPercent: 100 * (1 - rates.ordersPerSecond / rates.answersPerSecond),
    };
    return { figures: { ...rates, ...shares, ...payments, peakMemoryMb: memoryMb(pid, 'peak') } };
  };

export const overload: Case = (database, scale) => {
  const common = { design: 'onrush', database, warmUp: flashSale, minSeconds: 4 * Math.ceil(5 * scale) } as const;
  const crowd: Trial = { ...common, title: `Wins with ${crowdDepth} in flight on each`, workload: overloadBy(inCrowd) };
  const trials: Trial[] = [
    { ...common, title: `Wins on ${factor} times the connections`, workload: overloadBy(singly) },
    crowd,
    { ...common, title: `Bulk claims at ${factor} times the best rate`, workload: overloadBy(inBulk) },
  ];
  const targets = trials.flatMap((trial) => [
    figureOf(`${trial.title} ÷ calm rate`, [trial, 'keptPercent'], { unit: '%', bound: 'at least', must: 80 }),
    figureOf(`${trial.title}: payments taken`, [trial, 'paidPercent'], { unit: '%', bound: 'at least', must: 100 }),
    figureOf(`${trial.title}: peak RSS`, [trial, 'peakMemoryMb'], {
      unit: ' MB',
      bound: 'under',
      must: 600,
    }),
  ]);
  return { trials, targets };
};
