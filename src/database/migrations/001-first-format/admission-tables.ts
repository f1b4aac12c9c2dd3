import type { Dialect, TableShape } from '../../dialect.js';

export const admissionTables = ({ key, integer }: Dialect['types']): TableShape[] => [
  {
    name: 'onrush_audiences',
    body: [
      `id ${key} NOT NULL`,
      `sort_key ${key} NOT NULL`,
      `list_id ${integer} NOT NULL`,
      `size ${integer} NOT NULL`,
      `version ${integer} NOT NULL`,
      `created_at ${integer} NOT NULL`,
      `updated_at ${integer} NOT NULL`,
    ],
    key: 'id',
    indexes: [{ name: 'by_age', columns: 'sort_key', unique: true }],
  },
  {
    name: 'onrush_loose_lists',
    body: [`id ${integer} NOT NULL`, `discard_at ${integer} NOT NULL`],
    key: 'id',
  },
  {
    name: 'onrush_list_members',
    body: [`list_id ${integer} NOT NULL`, `buyer_id ${key} NOT NULL`],
    key: 'list_id, buyer_id',
  },
  { name: 'onrush_last_list', body: [`id ${integer} NOT NULL`, `list_id ${integer} NOT NULL`], key: 'id' },
  {
    name: 'onrush_rooms',
    body: [
      `campaign_id ${key} NOT NULL`,
      `version ${integer} NOT NULL`,
      `size ${integer} NOT NULL`,
      `early ${integer}`,
      `seed ${integer}`,
      `starts_at ${integer} NOT NULL`,
      `ends_at ${integer} NOT NULL`,
      `rate ${integer} NOT NULL`,
      `front ${integer} NOT NULL`,
      `front_at ${integer} NOT NULL`,
    ],
    key: 'campaign_id',
  },
  {
    name: 'onrush_arrivals',
    body: [`campaign_id ${key} NOT NULL`, `buyer_id ${key} NOT NULL`, `arrival ${integer} NOT NULL`],
    key: 'campaign_id, buyer_id',
  },
  { name: 'onrush_spent_challenges', body: [`id ${key} NOT NULL`, `spender ${key} NOT NULL`], key: 'id' },
];
