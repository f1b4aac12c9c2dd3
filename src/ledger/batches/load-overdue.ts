import type { Dialect } from '../../database/dialect.js';
import { select, selectNumber, selectText } from '../../database/table.js';
import type { Book } from '../../rules/book.js';
import type { Needs } from '../../rules/command.js';
import { orders, teams } from '../tables.js';
import type { Round } from './round.js';

const nextDeadline = [orders, teams]
  .map(({ name }) => `SELECT min(due_at) FROM ${name} WHERE campaign_id = ? AND due_at > ?`)
  .join(' UNION ALL ');

/** Small enough that the claims in the same batch are not kept waiting for long. Each order may bring in a whole team. */
const sliceSize = (spread: number): number => (spread <= 4 ? 1000 : spread <= 40 ? 100 : 10);

function loadVoidSlice(round: Round, dialect: Dialect, book: Book, size: number): void {
  const { sql, param } = dialect.among([book.campaign.id]);
  const slice = `WHERE campaign_id ${sql} AND id > ? ORDER BY campaign_id, id LIMIT ${size}`;
  round.read(select(orders, slice, param, book.campaign.voidCursor), (rows) => {
    for (const order of rows) book.keepOrder(order);
    book.nextVoidCursor = rows[size - 1]?.id ?? null;
  });
}

/** Loads what `catchUp` needs of a campaign that is behind: a slice of its overdue holds and teams, or of its void. */
export function loadOverdue(round: Round, dialect: Dialect, book: Book, needs: Needs, campaignsBehind: number): void {
  const { campaign, now } = book;
  const size = sliceSize(campaignsBehind * (needs.outline?.limits.seats ?? 1));
  if (campaign.voidCursor !== null) {
    loadVoidSlice(round, dialect, book, size);
    return;
  }
  const overdue = `WHERE campaign_id = ? AND due_at <= ? ORDER BY due_at LIMIT ${size}`;
  round.read(select(orders, overdue, campaign.id, now), (rows) => {
    for (const order of rows) book.keepOrder(order);
    if (rows.length === size) book.nextDeadlines.push(now);
  });
  round.read(selectText(`SELECT id FROM ${teams.name} ${overdue}`, campaign.id, now), (ids) => {
    for (const id of ids) needs.team(id);
    if (ids.length === size) book.nextDeadlines.push(now);
  });
  round.read(selectNumber(nextDeadline, campaign.id, now, campaign.id, now), (deadlines) =>
    book.nextDeadlines.push(...deadlines),
  );
}
