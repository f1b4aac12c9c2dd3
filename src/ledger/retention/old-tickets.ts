import { backgroundOf } from '../../database/background-share.js';
import { readPage } from '../../database/page-of-rows.js';
import { only } from '../../database/table.js';
import { limits } from '../../protocol/limits.js';
import { dayMs } from '../../protocol/time.js';
import type { Operation } from '../../rules/command.js';
import { orderById, orders } from '../../rules/orders/order.js';
import { groupBy } from '../../toolkit/group-by.js';
import type { Ledger } from '../ledger.js';

const ticketsAtOnce = 500;

/** Under the campaign's lock, as money may come for a refused ticket, and then its row must stay. */
const discardTickets: Operation<string[], number> = {
  changesTerms: true,
  weight: (ids) => ids.length,

  needs({ records }, ids) {
    for (const id of ids) records.ask(orderById, { id });
  },

  decide(book, ids) {
    const unpaid = ids.flatMap((id) => book.find(orderById, { id })).filter(({ hasPayments }) => !hasPayments);
    for (const ticket of unpaid) book.batch.records.remove(orders, ticket);
    return unpaid.length;
  },
};

/** Discards the rows of tickets that were refused long ago. Gives how many. */
export async function discardOldTickets(ledger: Ledger, stopping: AbortSignal): Promise<number> {
  const { database } = ledger;
  const query = { limit: ticketsAtOnce, to: database.now() - limits.ticketDays * dayMs };
  const listing = {
    filters: { state: 'refused' },
    conditions: [{ sql: 'due_at IS NULL AND has_payments = 0' }],
    index: { lead: 'state', name: 'by_state' },
  };
  let count = 0;
  for (let after: string | null = ''; after !== null && !stopping.aborted; ) {
    const page = await readPage(database, only(orders, 'id', 'campaignId'), { ...query, after }, listing, (row) => row);
    for (const [campaignId, own] of groupBy(page.data, (row) => row.campaignId)) {
      const ids = own.map(({ id }) => id);
      const discarded = await backgroundOf(database).take(
        () => ledger.submit(discardTickets, campaignId, ids),
        stopping,
      );
      if (typeof discarded === 'number') count += discarded;
    }
    after = page.next as string | null;
  }
  return count;
}
