import type { Database, Run } from '../database/database.js';
import type { Dialect } from '../database/dialect.js';
import { allOf, type Condition, limited, type Statement } from '../database/statement.js';
import { namesOf, only } from '../database/table.js';
import { selectDeleted } from '../ledger/clear-away.js';
import { findRows } from '../ledger/find-rows.js';
import { invalidField, Refusal } from '../protocol/problems.js';
import { reportLimits, type SalesQuery, type SalesReport, type SalesRow } from '../protocol/reports.js';
import { dayMs, toTimestamp } from '../protocol/time.js';
import { campaignById } from '../rules/campaigns/campaign.js';
import { Calendar, type Span } from './days.js';
import { figures, mostExact, quarterMs, salesSums, startOfQuarter } from './sales-sums.js';

/** Is summed by itself: a day, or the whole range. */
type Part = Span & { day?: string };

const groupings = { day: ['currency'], campaign: ['campaignId', 'currency'], sku: ['sku', 'currency'] } as const;

const tooManyRows = invalidField('from', `must be nearer to \`to\`: a report has at most ${reportLimits.rows} rows`);

function spanOf(calendar: Calendar, query: SalesQuery, now: number): Span | Refusal {
  const to = query.to ?? calendar.startOfDay(now, 1);
  const from = query.from ?? calendar.startOfDay(to - 1, 1 - reportLimits.usualDays);
  if (from >= to) return invalidField('from', 'must be before `to`, which is the end of today by default');
  if (to - from > reportLimits.days * dayMs)
    return invalidField('from', `must be at most ${reportLimits.days} days before \`to\``);
  return { from: startOfQuarter(from), to: startOfQuarter(to + quarterMs - 1) };
}

function selectSums(by: SalesQuery['by'], { from, to }: Span, also: Condition | undefined): Statement<SalesRow> {
  const groups = namesOf(salesSums.pick(groupings[by]));
  // SQLite fails a sum of integers that overflows. Its reals are exact as far as JavaScript's are.
  const sums = figures.map((name) =>
    name === 'charged' || name === 'refunded' ? `sum(${name} + 0.0)` : `sum(${name})`,
  );
  const where = allOf([{ sql: 'starts_at >= ? AND starts_at < ?', params: [from, to] }, also]);
  const { decode } = only(salesSums, ...groupings[by], ...figures);
  return {
    sql: `SELECT ${groups}, ${sums.join(', ')} FROM ${salesSums.name} WHERE ${where.sql} GROUP BY ${groups} ORDER BY ${groups}`,
    params: where.params,
    planEachTime: true,
    decode(cells) {
      const row = decode(cells);
      return { ...row, charged: Math.min(row.charged, mostExact), refunded: Math.min(row.refunded, mostExact) };
    },
  };
}

async function selectRows(run: Run, dialect: Dialect, by: SalesQuery['by'], parts: Part[]): Promise<SalesRow[]> {
  const [deletedIds] = await run([selectDeleted]);
  const deleted = deletedIds.length > 0 && dialect.among(deletedIds);
  const kept = deleted ? { sql: `NOT (campaign_id ${deleted.sql})`, params: [deleted.param] } : undefined;
  const found = await run(parts.map((part) => limited(selectSums(by, part, kept), reportLimits.rows + 1)));
  return found.flatMap((rows, place) => rows.map((row) => ({ day: parts[place]?.day, ...row })));
}

async function addTitles(run: Run, dialect: Dialect, rows: SalesRow[]): Promise<void> {
  const keys = [...new Set(rows.flatMap(({ campaignId }) => campaignId ?? []))].map((id) => [id]);
  if (keys.length === 0) return;
  const [found] = await run([findRows(dialect, campaignById, keys)]);
  // Damaged terms are read as null.
  const titles = new Map(found.map(({ id, terms }) => [id, terms?.title]));
  for (const row of rows) row.title = titles.get(row.campaignId as string);
}

export async function readSales(database: Database, query: SalesQuery): Promise<SalesReport | Refusal> {
  const calendar = new Calendar(query.timeZone);
  const span = spanOf(calendar, query, database.now());
  if (span instanceof Refusal) return span;
  const parts = query.by === 'day' ? calendar.daysIn(span) : [span];
  return database.snapshot('read', async ({ run }) => {
    const data = await selectRows(run, database.dialect, query.by, parts);
    if (data.length > reportLimits.rows) return tooManyRows;
    await addTitles(run, database.dialect, data);
    return { from: toTimestamp(span.from), to: toTimestamp(span.to), data };
  });
}
