import type { Dialect, TableShape } from '../../dialect.js';

export const statsTables = ({ key, json, integer }: Dialect['types']): TableShape[] => [
  {
    name: 'onrush_loose_counts',
    body: [`campaign_id ${key} NOT NULL`, `id ${key} NOT NULL`, `counts ${json} NOT NULL`],
    key: 'campaign_id, id',
  },
  {
    name: 'onrush_count_sums',
    body: [
      `campaign_id ${key} NOT NULL`,
      `step_seconds ${integer} NOT NULL`,
      `starts_at ${integer} NOT NULL`,
      `counts ${json} NOT NULL`,
      `discard_at ${integer}`,
    ],
    key: 'campaign_id, step_seconds, starts_at',
    indexes: [{ name: 'by_discard', columns: 'discard_at', where: 'discard_at IS NOT NULL' }],
  },
];
