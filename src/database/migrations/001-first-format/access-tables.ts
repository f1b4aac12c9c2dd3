import type { Dialect, TableShape } from '../../dialect.js';

export const accessTables = ({ key, json, integer }: Dialect['types']): TableShape[] => [
  { name: 'onrush_access', body: [`id ${integer} NOT NULL`, `keys_version ${integer} NOT NULL`], key: 'id' },
  {
    name: 'onrush_keys',
    body: [`id ${key} NOT NULL`, `name ${key} NOT NULL`, `scopes ${json} NOT NULL`, `digest ${key} NOT NULL`],
    key: 'id',
  },
  {
    name: 'onrush_operators',
    body: [`id ${key} NOT NULL`, `name ${key} NOT NULL`, `role ${key} NOT NULL`, `password_hash ${key}`],
    key: 'id',
    indexes: [{ name: 'by_name', columns: 'name', unique: true }],
  },
  {
    name: 'onrush_sessions',
    body: [`digest ${key} NOT NULL`, `operator_id ${key} NOT NULL`, `expires_at ${integer} NOT NULL`],
    key: 'digest',
  },
  {
    name: 'onrush_links',
    body: [
      `digest ${key} NOT NULL`,
      `operator_id ${key}`,
      `maker_id ${key} NOT NULL`,
      `expires_at ${integer} NOT NULL`,
    ],
    key: 'digest',
  },
  { name: 'onrush_guesses', body: [`id ${key} NOT NULL`, `expires_at ${integer} NOT NULL`], key: 'id' },
  {
    name: 'onrush_activity',
    body: [
      `id ${key} NOT NULL`,
      `actor_type ${key} NOT NULL`,
      `actor_id ${key} NOT NULL`,
      `actor_name ${key} NOT NULL`,
      `operation ${key} NOT NULL`,
      `resource ${key} NOT NULL`,
      `sent ${json} NOT NULL`,
    ],
    key: 'id',
    indexes: [
      { name: 'by_resource', columns: 'resource, id' },
      { name: 'by_actor', columns: 'actor_id, id' },
      { name: 'by_actor_operation', columns: 'actor_id, operation, id' },
      { name: 'by_operation', columns: 'operation, id' },
    ],
  },
];
