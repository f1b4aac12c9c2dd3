import type { Dialect, TableShape } from '../../dialect.js';

export const systemTables = ({ key, json, integer }: Dialect['types']): TableShape[] => [
  {
    name: 'onrush_migrations',
    body: [`version ${integer} NOT NULL`, `applied_at ${integer} NOT NULL`],
    key: 'version',
  },
  { name: 'onrush_salt', body: [`id ${integer} NOT NULL`, `salt ${key} NOT NULL`], key: 'id' },
  {
    name: 'onrush_settings',
    body: [`id ${integer} NOT NULL`, `version ${integer} NOT NULL`, `body ${json} NOT NULL`],
    key: 'id',
  },
  {
    name: 'onrush_nodes',
    body: [`id ${key} NOT NULL`, `seen_at ${integer} NOT NULL`, `report ${json} NOT NULL`],
    key: 'id',
  },
  {
    name: 'onrush_locks',
    body: [`name ${key} NOT NULL`, `owner ${key} NOT NULL`, `expires_at ${integer} NOT NULL`],
    key: 'name',
  },
];
