import { bodyOf, type Client } from './client.js';
import type { FreshDatabase } from './fresh-database.js';

export const copyOf = (shop: Client, { id }) => bodyOf(shop.post('/v1/rehearsals', { campaignId: id }), 201);

const tables = [
  'campaigns',
  'items',
  'orders',
  'teams',
  'packets',
  'event_batches',
  'payments',
  'refunds',
  'loose_counts',
  'count_sums',
];

export async function rowsOfRehearsals(database: FreshDatabase, names = tables): Promise<number> {
  const counts = names.map((name) => {
    const column = ['campaigns', 'event_batches'].includes(name) ? 'id' : 'campaign_id';
    return `(SELECT count(*) FROM onrush_${name} WHERE SUBSTR(${column}, 1, 11) = '_rehearsal_')`;
  });
  const [{ total }] = await database.query(`SELECT ${counts.join(' + ')} AS total`);
  return Number(total);
}
