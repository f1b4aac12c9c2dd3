import { prepareUpdate } from '../bulk.js';
import type { Dialect, TableShape } from '../dialect.js';
import { defineTable, only, select } from '../table.js';
import { type Additions, inPieces, stepsToAdd } from './additions.js';
import type { Migration, Step } from './migration.js';

const additions = ({ key, text, json, flag }: Dialect['types']): Additions[] => [
  {
    name: 'onrush_campaigns',
    body: [
      `draft ${json}`,
      `awaits_start ${flag} NOT NULL DEFAULT 0`,
      `deleted ${flag} NOT NULL DEFAULT 0`,
      `creation_key ${key}`,
      `search_text ${text}`,
    ],
  },
  { name: 'onrush_orders', body: [`wave_id ${key}`, `identities ${json}`] },
  { name: 'onrush_teams', body: [`wave_id ${key}`] },
];

const newTables = ({ key, text, json, integer, flag }: Dialect['types']): TableShape[] => [
  {
    name: 'onrush_waves',
    body: [
      `campaign_id ${key} NOT NULL`,
      `id ${key} NOT NULL`,
      `starts_at ${integer} NOT NULL`,
      `ends_at ${integer} NOT NULL`,
      `started ${flag} NOT NULL`,
      `audience_id ${key}`,
      `per_buyer_limit ${integer}`,
      `items ${json}`,
      `units ${integer} NOT NULL`,
      `won_orders ${integer} NOT NULL`,
      `paid_orders ${integer} NOT NULL`,
      `revenue ${integer} NOT NULL`,
      `stamp ${integer} NOT NULL`,
      'CHECK (starts_at < ends_at)',
    ],
    key: 'campaign_id, id',
    indexes: [{ name: 'by_audience', columns: 'audience_id', where: 'audience_id IS NOT NULL' }],
  },
  {
    name: 'onrush_identities',
    body: [
      `campaign_id ${key} NOT NULL`,
      `identity ${key} NOT NULL`,
      `lapsed ${flag} NOT NULL`,
      `order_id ${key} NOT NULL`,
      `sku ${key} NOT NULL`,
      `wave_id ${key}`,
      `quantity ${integer} NOT NULL`,
    ],
    key: 'campaign_id, identity, lapsed, order_id',
  },
  {
    name: 'onrush_empty_seats',
    body: [`campaign_id ${key} NOT NULL`, `wave_id ${key} NOT NULL`, `seats ${integer} NOT NULL`, 'CHECK (seats >= 0)'],
    key: 'campaign_id, wave_id',
  },
  {
    name: 'onrush_blocks',
    body: [`buyer_id ${key} NOT NULL`, `id ${key} NOT NULL`, `reason ${text}`, `created_at ${integer} NOT NULL`],
    key: 'buyer_id',
    indexes: [{ name: 'by_age', columns: 'id', unique: true }],
  },
];

const inSlice = 'id > ? AND id <= ?';

const awaitStarts = ({ clock }: Dialect): Step => ({
  doing: 'noting the starts that are to come',
  sql: `UPDATE onrush_campaigns SET awaits_start = 1, due_at = CASE WHEN due_at < starts_at THEN due_at ELSE starts_at END
    WHERE ${inSlice} AND ended = 0 AND starts_at > ${clock}`,
  over: ['onrush_campaigns', 'id'],
});

const countSeats = ({ skipExisting }: Dialect): Step => ({
  doing: 'counting the empty seats',
  sql: [
    `INSERT INTO onrush_empty_seats (campaign_id, wave_id, seats) SELECT * FROM (
      SELECT campaign_id, '' AS wave_id, sum(size - held - paid) AS seats FROM onrush_teams WHERE state = 'open' GROUP BY campaign_id
    ) counted WHERE true ${skipExisting('onrush_empty_seats.campaign_id')}`,
  ],
});

/** In this process, as no database knows letter case in every script. Damaged terms leave the id to be found by. */
function prepareSearch(dialect: Dialect): Step {
  const campaigns = defineTable('onrush_campaigns', { id: 'key', terms: 'text', searchText: 'text' });
  const update = prepareUpdate(dialect, only(campaigns, 'id', 'searchText'), { by: ['id'], set: ['searchText'] });
  const titleIn = (terms: string): string => JSON.parse(/^{"title":("(?:[^"\\]|\\.)*")/.exec(terms)?.[1] ?? '""');
  return {
    doing: 'making the titles searchable',
    async fill(run, after, last) {
      const [found] = await run([select(only(campaigns, 'id', 'terms'), `WHERE ${inSlice}`, after, last)]);
      const rows = found.map(({ id, terms }) => ({
        id,
        searchText: `${id}\n${titleIn(terms)}`.normalize('NFKC').toLowerCase(),
      }));
      for (const piece of inPieces(rows)) await run([update(piece)]);
    },
    over: [campaigns.name, 'id'],
  };
}

/** Drafts, waves, identities, blocks and the units that open teams keep. */
export const wholeEvents: Migration = {
  tables: (types) => [...additions(types), ...newTables(types)],
  steps: (dialect) => [
    ...additions(dialect.types).flatMap((added) => stepsToAdd(dialect, added)),
    ...newTables(dialect.types).map((shape) => ({ doing: `making ${shape.name}`, sql: dialect.createTable(shape) })),
    awaitStarts(dialect),
    countSeats(dialect),
    prepareSearch(dialect),
  ],
};
