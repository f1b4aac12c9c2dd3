import type { Database } from '../database/database.js';
import { selectClock } from '../database/dialect.js';
import { timeOfId } from '../database/sortable-ids.js';
import type { Statement } from '../database/statement.js';
import { select, selectNumber } from '../database/table.js';
import { byStart, wavesOfCampaign } from '../kinds/sale/waves/wave.js';
import { findRows } from '../ledger/find-rows.js';
import { limits } from '../protocol/limits.js';
import type { CampaignStats, StatsQuery } from '../protocol/stats.js';
import { toTimestamp } from '../protocol/time.js';
import { campaignById } from '../rules/campaigns/campaign.js';
import { type Item, itemsOfCampaign } from '../rules/campaigns/item.js';
import {
  added,
  allTime,
  type Counts,
  fineSumsKeptMs,
  lastingStep,
  looseCounts,
  startOfStep,
  steps,
  sums,
} from './tables.js';

const inRange = 'WHERE campaign_id = ? AND step_seconds = ? AND starts_at >= ? AND starts_at < ?';

/** The starts of the first and the last sum of this step that the range touches. */
function selectEnds(campaignId: string, step: number, from: number, to: number): Statement<number | null> {
  const range = [campaignId, step, startOfStep(from, step), to];
  const end = (direction: string): string =>
    `SELECT (SELECT starts_at FROM ${sums.name} ${inRange} ORDER BY starts_at ${direction} LIMIT 1)`;
  return selectNumber(`${end('ASC')} UNION ALL ${end('DESC')}`, ...range, ...range);
}

function stepFor(times: number[], finest: number): number {
  const first = times.reduce((one, other) => Math.min(one, other), times[0] ?? 0);
  const last = times.reduce((one, other) => Math.max(one, other), first);
  const fits = (step: number): boolean => last - startOfStep(first, step) < limits.statsPoints * step * 1000;
  return steps.find((step) => step >= finest && fits(step)) ?? (steps.at(-1) as number);
}

const totalOf = (items: Item[], field: 'wonOrders' | 'paidOrders' | 'revenue'): number =>
  Math.min(
    items.reduce((total, item) => total + item[field], 0),
    Number.MAX_SAFE_INTEGER,
  );

/** All but the waiting room, from one snapshot. It reads no order. */
export function readStats(
  database: Database,
  id: string,
  { from = 0, to = Number.MAX_SAFE_INTEGER }: StatsQuery,
): Promise<(Omit<CampaignStats, 'waitingRoom'> & { hasRoom: boolean }) | undefined> {
  return database.snapshot('read', async ({ run, commit }) => {
    const [[campaign], items, waves, [now = 0], [total], looseRows, secondEnds, lastingEnds] = await run([
      findRows(database.dialect, campaignById, [[id]]),
      findRows(database.dialect, itemsOfCampaign, [[id]]),
      findRows(database.dialect, wavesOfCampaign, [[id]]),
      selectClock(database.dialect),
      select(sums, inRange, id, allTime, 0, 1),
      select(looseCounts, 'WHERE campaign_id = ?', id),
      selectEnds(id, 1, from, to),
      selectEnds(id, lastingStep, from, to),
    ]);
    if (!campaign || campaign.deleted) return undefined;

    const loose = looseRows.map(({ id, counts }) => ({ startsAt: timeOfId(id), counts }));
    const looseWithin = (step: number) =>
      loose.filter(
        ({ startsAt }) => from < to && startsAt >= startOfStep(from, step) && startOfStep(startsAt, step) < to,
      );
    const isOld = lastingEnds.some((time) => time !== null && time <= now - fineSumsKeptMs);
    const finest = isOld ? lastingStep : 1;
    const ends = (isOld ? lastingEnds : secondEnds).filter((time) => time !== null);
    const step = stepFor([...ends, ...looseWithin(finest).map(({ startsAt }) => startsAt)], finest);
    const [summed] = await commit([select(sums, inRange, id, step, from < to ? startOfStep(from, step) : to, to)]);

    const atStart = new Map<number, Counts>();
    for (const { startsAt, counts } of [...summed, ...looseWithin(step)]) {
      const start = startOfStep(startsAt, step);
      atStart.set(start, added(atStart.get(start), counts));
    }
    const { paid: _, ...claims } = loose.reduce((sum, { counts }) => added(sum, counts), total?.counts ?? {});
    return {
      serverTime: toTimestamp(now),
      stepSeconds: step,
      points: [...atStart]
        .sort(([one], [other]) => one - other)
        .map(([start, { paid = 0, ...claims }]) => ({ at: toTimestamp(start), claims, paid })),
      claims,
      won: totalOf(items, 'wonOrders'),
      paid: totalOf(items, 'paidOrders'),
      revenue: totalOf(items, 'revenue'),
      waves: waves
        .sort(byStart)
        .map(({ id, wonOrders, paidOrders, revenue }) => ({ id, won: wonOrders, paid: paidOrders, revenue })),
      hasRoom: Boolean(campaign.terms.protection?.waitingRoom),
    };
  });
}
