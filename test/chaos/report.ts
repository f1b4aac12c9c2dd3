// A time runs from the end of a round's last fault to full service. Each fault counts the time of its whole round.
import { markdownTable } from '../../bench/report/markdown.js';
import { winsOf } from './checks.js';
import { faults } from './faults.js';
import type { Outcome } from './run-chaos.js';

export const seconds = (ms: number) => (ms / 1000).toFixed(1);

const table = ([first, ...others]: string[], rows: (string | number)[][]) =>
  markdownTable(
    [{ title: first }, ...others.map((title) => ({ title, numeric: true }))],
    rows.map((row) => row.map((cell) => cell.toLocaleString('en'))),
  );

export function report({ recoveries, evidence, problems, elapsedMs }: Outcome): string {
  const { record, refunds, feed, arrived } = evidence;
  const timesMs = recoveries.flatMap(({ round, recoveryMs }) => round.map(({ name }) => ({ name, recoveryMs })));
  const rowOf = (title: string, own: typeof timesMs) => {
    const sorted = own.map(({ recoveryMs }) => recoveryMs).sort((a, b) => a - b);
    return own.length === 0 ? [] : [[title, own.length, seconds(sorted[own.length >> 1]), seconds(sorted.at(-1))]];
  };
  const byFault = Object.keys(faults).flatMap((title) =>
    rowOf(
      title,
      timesMs.filter(({ name }) => name === title),
    ),
  );
  const load = {
    Seconds: Math.round(elapsedMs / 1000),
    Rounds: recoveries.length,
    Requests: record.requests,
    'Requests sent again': record.repeats,
    Campaigns: record.campaigns.length,
    Claims: record.claims.size,
    Tickets: record.tickets,
    'Answered wins': winsOf(record).length,
    Entries: evidence.entries.length,
    Draws: evidence.draws.length,
    Payments: record.payments.length,
    Refunds: refunds.length,
    'Partial refunds': record.refunds.length,
    Erasures: record.erasures.length,
    Events: feed.length,
    'Webhook deliveries': arrived.webhook.length,
    'AMQP deliveries': arrived.amqp.length,
  };
  const counts = Object.entries(problems).map(([name, found]) => [name, found.length]);
  return [
    table(['Fault', 'Times', 'Back in: median, s', 'Longest, s'], [...byFault, ...rowOf('All', timesMs)]),
    table(['Load', 'Count'], Object.entries(load)),
    table(['Check', 'Problems'], counts),
    ...Object.values(problems).flatMap((found) => found.slice(0, 10)),
  ].join('\n\n');
}
