import { prepareInsertNew, prepareUpdate } from '../bulk.js';
import type { Dialect, TableShape } from '../dialect.js';
import { defineTable, only, select, typed } from '../table.js';
import { type Additions, inPieces, stepsToAdd } from './additions.js';
import type { Migration, Step } from './migration.js';

const additions = ({ integer, key, text }: Dialect['types']): Additions[] => [
  {
    name: 'onrush_orders',
    body: [`refunds_due ${integer}`, `refunds_completed ${integer}`, `expired_at ${integer}`],
  },
  {
    name: 'onrush_refunds',
    body: [],
    indexes: [{ name: 'by_reference', columns: 'reference', where: 'reference IS NOT NULL' }],
  },
  {
    name: 'onrush_deliveries',
    body: [`order_id ${key}`, `buyer_id ${key}`],
    indexes: [{ name: 'by_order', columns: 'order_id' }],
  },
  { name: 'onrush_subscriptions', body: [`last_success_at ${integer}`, `request_key ${key}`] },
  { name: 'onrush_activity', body: [`resource_name ${text}`] },
];

const references = ({ key }: Dialect['types']): TableShape => ({
  name: 'onrush_references',
  body: [`campaign_id ${key} NOT NULL`, `id ${key} NOT NULL`, `reference ${key} NOT NULL`, `order_id ${key}`],
  key: 'campaign_id, id',
  indexes: [{ name: 'by_reference', columns: 'reference, id' }],
});

const inSlice = 'id > ? AND id <= ?';

const notePayouts = ({ skipExisting }: Dialect): Step => ({
  doing: "noting the payouts' references",
  // `IS TRUE` matches no index, so a slice is read by its ids.
  sql: `INSERT INTO onrush_references (campaign_id, id, reference, order_id) SELECT * FROM (
      SELECT campaign_id, id, reference, id AS order_id FROM onrush_orders WHERE ${inSlice} AND (state = 'settled') IS TRUE
    ) slice WHERE true ${skipExisting('onrush_references.id')}`,
  over: ['onrush_orders', 'id'],
});

// The two steps below read JSON in this process, as the databases' own functions refuse some that Onrush stores.

function notePackets(dialect: Dialect): Step {
  const terms = typed<Record<'senderId' | 'fundingReference', string | null>>('json');
  const packets = defineTable('onrush_campaigns', { id: 'key', sortKey: 'key', terms });
  const insert = prepareInsertNew(
    dialect,
    defineTable('onrush_references', { campaignId: 'key', id: 'key', reference: 'key' }),
  );
  return {
    doing: "noting the packets' senders and funding",
    async fill(run, after, last) {
      const [found] = await run([select(packets, `WHERE ${inSlice} AND kind = 'red_packet'`, after, last)]);
      const rows = found.flatMap(({ id: campaignId, sortKey, terms }) =>
        [terms.senderId, terms.fundingReference].flatMap((reference, place) =>
          reference ? { campaignId, id: sortKey + place, reference } : [],
        ),
      );
      for (const piece of inPieces(rows)) await run([insert(piece)]);
    },
    over: [packets.name, 'id'],
  };
}

function nameDeliveries(dialect: Dialect): Step {
  const event = typed<{ type: string; data: Record<string, string | null> }>('json');
  const deliveries = defineTable('onrush_deliveries', { id: 'key', orderId: 'key?', buyerId: 'key?', event });
  const update = prepareUpdate(dialect, only(deliveries, 'id', 'orderId', 'buyerId'), {
    by: ['id'],
    set: ['orderId', 'buyerId'],
  });
  const ofOrders = `WHERE ${inSlice} AND SUBSTR(event_type, 1, 6) IN ('order.', 'refund')`;
  return {
    doing: "naming the failed deliveries' orders",
    async fill(run, after, last) {
      const [found] = await run([select(deliveries, ofOrders, after, last)]);
      const rows = found.map(({ id, event: { type, data } }) => {
        const [orderId = null, buyerId = null] = type.startsWith('order.')
          ? [data.id, data.buyerId]
          : [data.orderId, data.payeeId];
        return { id, orderId, buyerId };
      });
      for (const piece of inPieces(rows)) await run([update(piece)]);
    },
    over: [deliveries.name, 'id'],
  };
}

/** What it takes to trace an order, its money and its deliveries. A claim writes none of it. */
export const traces: Migration = {
  tables: (types) => [...additions(types), references(types)],
  steps: (dialect) => [
    ...additions(dialect.types).flatMap((added) => stepsToAdd(dialect, added)),
    { doing: 'making the references', sql: dialect.createTable(references(dialect.types)) },
    notePayouts(dialect),
    notePackets(dialect),
    nameDeliveries(dialect),
  ],
};
