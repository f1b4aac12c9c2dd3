import { dayMs } from '../../src/protocol/time.js';
import { startOfStep, steps } from '../../src/stats/tables.js';
import { eventEveryMs, type History, sqlIdOf, timeOf } from './history.js';
import { either, insertFrom, numbers, quotient } from './insert-from.js';

const created = timeOf(0);

const eventTime = `(${created} + n * ${eventEveryMs})`;

/** The feed finds a time by its rows' ids, so these have the true one, in base 36. */
const eventId = `CONCAT(${[8, 7, 6, 5, 4, 3, 2, 1, 0].map((power) => {
  const digit = quotient(`(${eventTime} % ${36 ** (power + 1)})`, 36 ** power);
  return `SUBSTR('0123456789abcdefghijklmnopqrstuvwxyz', ${digit} + 1, 1)`;
})}, '${'x'.repeat(15)}')`;

const counts = `'{"won":700,"sold_out":9000,"rate_limited":40,"paid":500}'`;

/** The large sale has been claimed in each second of a day, at full size. */
function curve({ orders }: History): string[] {
  const seconds = (orders / 1_000_000) * 86_400;
  return steps.map((step) =>
    insertFrom('count_sums', numbers(0, seconds / step), {
      campaign_id: "'sale'",
      step_seconds: step,
      starts_at: `${startOfStep(created - dayMs, step)} + n * ${step * 1000}`,
      counts,
      discard_at: step < 60 ? created + 30 * dayMs : 'NULL',
    }),
  );
}

/** What piles up beside the ledger. There must be one subscription, and it must be paused. */
export function logStatements(history: History): string[] {
  const rows = numbers(0, history.logRows);
  const id = sqlIdOf('other');
  return [
    'DELETE FROM onrush_event_batches',
    insertFrom('event_batches', rows, {
      id: eventId,
      created_at: eventTime,
      size: 1,
      weight: 1,
      about_campaigns: 0,
      last_position: 'n + 1',
      body: `CONCAT('[["order.paid",{"id":"', ${sqlIdOf('order')}, '","campaignId":"sale"}]]')`,
    }),
    `UPDATE onrush_feed SET last_position = ${history.logRows}`,
    insertFrom('activity', rows, {
      id,
      actor_type: "'key'",
      actor_id: "'shop'",
      actor_name: "'shop'",
      operation: either('n % 2 = 0', "'createCampaign'", "'editCampaign'"),
      resource: `CONCAT('campaigns/', ${sqlIdOf('campaign', `n % ${history.campaigns}`)})`,
      sent: "'{}'",
    }),
    insertFrom('deliveries', rows, {
      id,
      subscription_id: '(SELECT id FROM onrush_subscriptions)',
      event_id: id,
      event_type: "'order.paid'",
      state: "'dead'",
      attempts: 20,
      failing_since: created,
      created_at: created,
      last_attempt_at: created,
      error: `'"No answer"'`,
      unreachable: 1,
      event: "'{}'",
    }),
    insertFrom('loose_counts', numbers(0, history.campaigns), { campaign_id: sqlIdOf('campaign'), id, counts }),
    ...curve(history),
  ];
}
