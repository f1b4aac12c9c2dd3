/**
 * Two cores cannot run many processes, but they can show what bounds them: one campaign's lock is held by one batch at a
 * time. A stand-in for the other processes holds the lock for a while, lets go, and asks again. Its waits are the time
 * for which the measured process held the lock, with both hand-overs. The ceiling is the wins for each second of that.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { type Case, figureOf } from '../case.js';
import { flashSale } from '../flash-sale.js';
import { get, packRequests } from '../load/requests.js';
import { runWrk } from '../load/wrk.js';
import { connectSql } from '../rivals/sql.js';
import { defaultConnections, type Run, type Trial, type Workload } from '../trial.js';

/** As long as seven or eight other processes would take. */
const othersMs = 120;

async function standIn({ database, campaignId }: Run, selling: AbortSignal): Promise<number[]> {
  const sql = connectSql(database?.url as string);
  const waitsMs: number[] = [];
  let letGoAtMs: number | undefined;
  while (!selling.aborted) {
    await sql.transaction(async (execute) => {
      await execute('SELECT id FROM onrush_campaigns WHERE id = ? FOR UPDATE', [campaignId]);
      if (letGoAtMs !== undefined) waitsMs.push(performance.now() - letGoAtMs);
      await sleep(othersMs);
      letGoAtMs = performance.now();
    });
    // PostgreSQL would let it pass a waiter that has yet to wake up.
    await sleep(1);
  }
  await sql.close();
  return waitsMs;
}

function readWithoutPause({ url, campaignId, seconds, buyers }: Run): Promise<unknown> {
  const requests = packRequests(buyers.map(() => get(`/v1/storefront/${campaignId}`)));
  return runWrk(url, { requests, connections: defaultConnections, seconds, expected: { status: 200 } });
}

const inTurnWithOthers =
  (connections: number, isBusy: boolean): Workload =>
  async (run) => ({
    ...(await flashSale(run)),
    connections,
    async around(send) {
      const selling = new AbortController();
      const [waitsMs, { answered }] = await Promise.all([
        standIn(run, selling.signal),
        send().finally(() => selling.abort()),
        isBusy && readWithoutPause(run),
      ]);
      const heldMs = waitsMs.reduce((sum, waitMs) => sum + waitMs, 0);
      return {
        batchSize: answered / waitsMs.length,
        lockMs: heldMs / waitsMs.length,
        lockPerClaimUs: (1000 * heldMs) / answered,
        ceilingPerSecond: (1000 * answered) / heldMs,
      };
    },
  });

export const ceiling: Case = (database) => {
  if (database === 'sqlite') return { trials: [], targets: [] };
  const common = { design: 'onrush', database, distanceMs: 1, minSeconds: 6, warmUp: flashSale } as const;
  const few: Trial = { ...common, title: 'In turn, 256 connections', workload: inTurnWithOthers(256, false) };
  const many: Trial[] = [
    { ...common, title: 'In turn, 2,000 connections', workload: inTurnWithOthers(2000, false) },
    { ...common, title: 'In turn, 2,000 connections, thread busy', workload: inTurnWithOthers(2000, true) },
  ];
  const goal = { unit: '/s', bound: 'at least', must: 60_000, aim: 100_000 } as const;
  return {
    trials: [few, ...many],
    targets: many.map((trial) => figureOf(`${trial.title}: derived ceiling`, [trial, 'ceilingPerSecond'], goal)),
  };
};
