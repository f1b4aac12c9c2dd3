import type { Database } from '../database/database.js';
import { groupBy } from '../toolkit/group-by.js';

function nameOfSubscription(settings: string): string | undefined {
  const { description, exchange, url } = JSON.parse(settings);
  // A webhook's path or query is often its credential.
  return description || exchange || URL.parse(url)?.origin;
}

/** The collections whose members have names, each with the column that has it. The table is named for the collection. */
const named = new Map<string, [column: string, read: (text: string) => string | undefined]>([
  ['campaigns', ['terms', (terms) => JSON.parse(terms).title]],
  ['subscriptions', ['settings', nameOfSubscription]],
  ['keys', ['name', String]],
  ['operators', ['name', String]],
]);

/** What people call resources such as `campaigns/runner`. Those that are gone or have no name are left out. */
export async function readNames(database: Database, resources: string[]): Promise<Map<string, string | undefined>> {
  const paths = [...new Set(resources)].map((resource) => resource.split('/')).filter(([, id]) => id);
  const selects = [...groupBy(paths, ([collection]) => collection as string)].flatMap(([collection, own]) => {
    const [column, read] = named.get(collection) ?? [];
    if (!read) return [];
    const { sql, param } = database.dialect.among(own.map(([, id]) => id as string));
    return {
      sql: `SELECT id, ${column} FROM onrush_${collection} WHERE id ${sql}`,
      params: [param],
      decode: ([id, text]: unknown[]) => [`${collection}/${id}`, read(String(text))] as const,
    };
  });
  return new Map(selects.length > 0 ? (await database.read(selects)).flat() : []);
}
