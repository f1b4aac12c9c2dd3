import { isDeepStrictEqual } from 'node:util';
import type { Database } from '../../database/database.js';
import type { Rewrite } from '../../database/rewrite-rows.js';
import { anyOf, containing } from '../../database/statement.js';
import { ticketEndingOf } from '../../rules/orders/erased-ticket.js';
import { readSentPackets } from '../buyer-records.js';
import { buyerFields, type Erasure, erasedOrderId, type Fields, personalFields } from './anonymize.js';

export interface ActivityLine {
  id: string;
  resource: string;
  sent: Fields;
}

/** A request may give an id as a number. */
const isBuyer = (value: unknown, { buyerId }: Erasure): boolean =>
  (typeof value === 'string' || typeof value === 'number') && String(value) === buyerId;

function erasedRequest(value: unknown, erasure: Erasure, isAboutThem = false): unknown {
  if (Array.isArray(value)) return value.map((part) => erasedRequest(part, erasure));
  if (typeof value !== 'object' || value === null) return value;
  const isTheirs = isAboutThem || buyerFields.some((field) => isBuyer((value as Fields)[field], erasure));
  const aliased = (id: unknown): unknown => (isBuyer(id, erasure) ? erasure.alias : id);
  const fields = Object.entries(value).flatMap(([field, part]) => {
    if (personalFields.includes(field)) return isTheirs ? [] : [[field, part]];
    if (field === 'buyerIds' && Array.isArray(part)) return [[field, part.map(aliased)]];
    return [[field, buyerFields.includes(field) ? aliased(part) : erasedRequest(part, erasure)]];
  });
  return Object.fromEntries(fields);
}

/** For when the buyer's records have their alias. A line keeps who did what, and when. */
export async function activityRewrite(database: Database, erasure: Erasure): Promise<Rewrite<ActivityLine>> {
  const { buyerId, alias } = erasure;
  const packets = (await readSentPackets(database, alias)).map(({ id }) => `campaigns/${id}`);
  const named = database.dialect.among([`buyers/${buyerId}`, ...packets]);
  const renamed = (resource: string): string =>
    resource.startsWith('orders/') ? `orders/${erasedOrderId(resource.slice('orders/'.length), erasure)}` : resource;

  return {
    where: anyOf([
      { sql: `resource ${named.sql}`, params: [named.param] },
      containing('resource', ticketEndingOf(buyerId)),
      containing('sent', JSON.stringify(buyerId).slice(1, -1)),
    ]),
    async change(lines) {
      return lines.flatMap((line) => {
        // A block's reason is about the buyer.
        if (line.resource === `buyers/${buyerId}`) return { ...line, resource: `buyers/${alias}`, sent: {} };
        const resource = renamed(line.resource);
        const sent = erasedRequest(line.sent, erasure, packets.includes(resource));
        const erased = { ...line, resource, sent: sent as Fields };
        return isDeepStrictEqual(erased, line) ? [] : erased;
      });
    },
  };
}
