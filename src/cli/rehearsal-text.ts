import type { Report } from '../app/commands/run-rehearsal.js';
import { counted } from './progress.js';
import { textTable } from './text-table.js';

const barWidth = 24;

export function progressLine(done: number, won: number, buyers: number): string {
  const bar = '#'.repeat(Math.floor((done / buyers) * barWidth)).padEnd(barWidth, '-');
  return `[${bar}] ${counted(done)} of ${counted(buyers)} buyers, ${counted(won)} won`;
}

const percentiles = (ms: Report['latencyMs']): string | null =>
  ms &&
  Object.entries(ms)
    .map(([name, value]) => `${name} ${value} ms`)
    .join(', ');

export function reportText(report: Report): string {
  const { audit, soldOutAfterSeconds } = report;
  const refusals = Object.entries(report.refused).sort(([, one], [, other]) => other - one);
  const rows = Object.entries({
    Campaign: `${report.campaignId} (${report.kind})`,
    Buyers: `${counted(report.buyers)} over ${counted(report.connections)} connections, in ${report.seconds} s`,
    Rate: `${counted(report.buyersPerSecond)} buyers a second`,
    Latency: percentiles(report.latencyMs),
    'Ticket wait': percentiles(report.ticketWaitMs),
    Won: `${counted(report.won)} of a stock of ${counted(report.stock)}`,
    Refused: refusals.map(([code, buyers]) => `${counted(buyers)} ${code}`).join(', '),
    Retries: report.retries > 0 && counted(report.retries),
    'Sold out': soldOutAfterSeconds === null ? 'no' : `after ${soldOutAfterSeconds} s`,
    Generator: `${Math.round(report.generatorLoad * 100)}% busy, on ${report.threads} thread${report.threads === 1 ? '' : 's'}`,
    Audit: audit.ok ? 'no problems' : 'FAILED',
  });
  return textTable([
    ...rows.filter((row): row is [string, string] => Boolean(row[1])),
    ...audit.problems.map(({ check, subject, message }) => [
      'Problem',
      `${check} ${JSON.stringify(subject)}: ${message}`,
    ]),
    ...report.notes.map((note) => ['Note', note]),
  ]);
}
