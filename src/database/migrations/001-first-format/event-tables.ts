import type { Dialect, TableShape } from '../../dialect.js';

export const eventTables = ({ key, json, integer, flag, serial }: Dialect['types']): TableShape[] => [
  {
    name: 'onrush_event_batches',
    body: [
      `seq ${serial}`,
      `id ${key} NOT NULL`,
      `created_at ${integer} NOT NULL`,
      `size ${integer} NOT NULL`,
      `weight ${integer} NOT NULL`,
      `about_campaigns ${flag} NOT NULL`,
      `last_position ${integer}`,
      `body ${json} NOT NULL`,
    ],
    uncompressed: 'body',
    indexes: [
      { name: 'by_id', columns: 'id', unique: true },
      { name: 'by_position', columns: 'last_position, seq' },
    ],
  },
  {
    name: 'onrush_feed',
    body: [`id ${integer} NOT NULL`, `last_position ${integer} NOT NULL`, `pruned_position ${integer} NOT NULL`],
    key: 'id',
  },
  {
    name: 'onrush_subscriptions',
    body: [
      `id ${key} NOT NULL`,
      `version ${integer} NOT NULL`,
      `created_at ${integer} NOT NULL`,
      `position ${integer} NOT NULL`,
      `settings ${json} NOT NULL`,
      `secrets ${json} NOT NULL`,
    ],
    key: 'id',
  },
  { name: 'onrush_left_queues', body: [`id ${key} NOT NULL`], key: 'id' },
  {
    name: 'onrush_deliveries',
    body: [
      `id ${key} NOT NULL`,
      `subscription_id ${key} NOT NULL`,
      `event_id ${key} NOT NULL`,
      `event_type ${key} NOT NULL`,
      `state ${key} NOT NULL`,
      `attempts ${integer} NOT NULL`,
      `failing_since ${integer} NOT NULL`,
      `created_at ${integer} NOT NULL`,
      `last_attempt_at ${integer} NOT NULL`,
      `due_at ${integer}`,
      `error ${json} NOT NULL`,
      `status ${integer}`,
      `answer ${json}`,
      `unreachable ${flag} NOT NULL`,
      `event ${json} NOT NULL`,
    ],
    key: 'id',
    indexes: [
      { name: 'by_event', columns: 'event_id, subscription_id', unique: true },
      { name: 'by_subscription', columns: 'subscription_id, id' },
      { name: 'by_subscription_state', columns: 'subscription_id, state, id' },
      { name: 'by_state', columns: 'state, id' },
      { name: 'by_due', columns: 'subscription_id, due_at', where: 'due_at IS NOT NULL' },
    ],
  },
];
