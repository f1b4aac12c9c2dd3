import { type Check, countIf, sumIf } from '../../../rules/check.js';

export const waveChecks: Check[] = [
  {
    name: 'wave',
    // The counters and the orders are summed side by side, so that an order of no wave shows too.
    sql: (within) => `
      SELECT campaign_id, id, sum(won), sum(paid), sum(in_wins), sum(in_paid), max(started) FROM (
        SELECT campaign_id, id, started, won_orders AS won, paid_orders AS paid, revenue, 0 AS in_wins, 0 AS in_paid, 0 AS in_revenue
        FROM onrush_waves WHERE ${within('campaign_id')}
        UNION ALL
        SELECT campaign_id, wave_id, 0, 0, 0, 0, count(*), ${countIf("state = 'paid'")}, COALESCE(${sumIf("state = 'paid'", 'amount')}, 0)
        FROM onrush_orders WHERE wave_id IS NOT NULL AND ${within('campaign_id')} GROUP BY campaign_id, wave_id
      ) sides GROUP BY campaign_id, id
      HAVING sum(won) <> sum(in_wins) OR sum(paid) <> sum(in_paid) OR (sum(in_wins) > 0 AND max(started) = 0)
        OR (sum(revenue) <> sum(in_revenue) AND sum(revenue) < ${Number.MAX_SAFE_INTEGER})`,
    explain: (won, paid, inWins, inPaid, started) =>
      `This wave has ${started === '1' ? '' : 'not '}started, and counts ${won} orders won and ${paid} paid. Its orders say ${inWins} and ${inPaid}.`,
  },
  {
    name: 'unreleased',
    sql: (within, { rowsOfJson }) => `
      SELECT campaign_id, sku, sum(kept), sum(planned) FROM (
        SELECT campaign_id, sku, unreleased AS kept, 0 AS planned FROM onrush_items WHERE unreleased > 0 AND ${within('campaign_id')}
        UNION ALL
        SELECT w.campaign_id, ${rowsOfJson('w.items').text('sku')}, 0, ${rowsOfJson('w.items').integer('release')}
        FROM onrush_waves w, ${rowsOfJson('w.items').from} WHERE w.started = 0 AND ${within('w.campaign_id')}
      ) sides GROUP BY campaign_id, sku HAVING sum(kept) <> sum(planned)`,
    explain: (kept, planned) => `${kept} units are kept back, and the waves that have not started release ${planned}.`,
  },
];
