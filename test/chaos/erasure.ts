// What an erasure must do to the evidence, and how the other checks see through it.
import { groupBy } from '../../src/toolkit/group-by.js';
import type { Evidence } from './evidence.js';

export function* erasedBuyersAreGone({ erased, orders, payments, refunds, blocks, laterFeed }: Evidence) {
  const stored = Object.entries({ orders, payments, refunds, blocks, events: laterFeed });
  const texts = stored.map(([what, rows]) => [what, JSON.stringify(rows)]);
  for (const { was, is } of erased) {
    if (!is.buyerId.startsWith('erased-')) yield `${was.buyerId} has no alias`;
    // The load's metadata ends with the buyer's id, and so does a ticket's id, in another spelling.
    const traces = [`${was.buyerId}"`, `.${Buffer.from(was.buyerId).toString('base64url')}"`];
    for (const [what, text] of texts)
      if (traces.some((trace) => text.includes(trace))) yield `${was.buyerId} was erased, and is in the ${what}`;
  }
  for (const [alias, { length }] of groupBy(erased, ({ is }) => is.buyerId))
    if (length > 1) yield `${length} buyers share ${alias}`;
}

/** The evidence with the erased names put back. Their blocks and the notes of their refunds are rightly gone. */
export function beforeErasure(evidence: Evidence): Evidence {
  const { erased, record, orders, payments, refunds, feed, laterFeed, arrived } = evidence;
  const names = new Map(erased.flatMap(({ was, is }) => ['id', 'buyerId'].map((field) => [is[field], was[field]])));
  const gone = new Set(names.values());
  const stored = JSON.stringify({ orders, payments, refunds, feed, laterFeed, arrived });
  return {
    ...evidence,
    ...JSON.parse(stored, (_, value) => names.get(value) ?? value),
    record: {
      ...record,
      blocks: record.blocks.filter(({ buyerId }) => !gone.has(buyerId)),
      refunds: record.refunds.map((refund) => (gone.has(refund.orderId) ? { ...refund, note: null } : refund)),
    },
  };
}
