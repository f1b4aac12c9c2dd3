/**
 * An open team keeps a unit for each of its empty seats, so that it can always fill.
 *
 * A seat may take any item of its team's wave, or of a wave that has started since. So the older a team is, the more items
 * it can choose from, and all can fill if this holds for every wave: the seats of the teams from then on are no more than
 * the units of the items that were on sale from then on.
 */
import type { Book } from '../../rules/book.js';
import { availableOf, type Item } from '../../rules/campaigns/item.js';
import { defineLookup, defineRecord } from '../../rules/records/record-type.js';
import type { SaleTerms } from '../sale/terms.js';
import { timelineOf, type Wave } from '../sale/waves/wave.js';
import type { Team } from './team.js';

export const seatCounts = defineRecord(
  'onrush_empty_seats',
  // The wave is empty for teams that were opened in none.
  { campaignId: 'key', waveId: 'key', seats: 'integer' },
  { key: ['campaignId', 'waveId'], campaign: 'campaignId', counters: ['seats'] },
);

export const seatCountsOfCampaign = defineLookup(seatCounts, { by: ['campaignId'], rest: ['waveId'] });

export const emptySeatsOf = ({ state, size, held, paid }: Team): number => (state === 'open' ? size - held - paid : 0);

export const countsIn = (book: Book) => book.find(seatCountsOfCampaign, { campaignId: book.campaign.id });

export function countEmptySeats(book: Book, { campaignId, waveId }: Team, seats: number): void {
  const count = countsIn(book).find((row) => row.waveId === (waveId ?? ''));
  if (count) count.seats += seats;
  else book.add(seatCounts, { campaignId, waveId: waveId ?? '', seats });
}

/** The waves that have started, the latest first, down to that of the team if one is given. */
export function wavesSince(book: Book<SaleTerms>, team?: Team): Wave[] {
  const { begun } = timelineOf(book);
  const from = begun.findIndex(({ id }) => id === team?.waveId);
  return begun.slice(Math.max(0, from)).reverse();
}

/** How many more units the item's fellows could spare, after every empty seat has had one. It stops at `wanted`. */
export function slackOf(book: Book<SaleTerms>, item: Item, wanted: number, unitsOf = availableOf): number {
  const counts = countsIn(book);
  if (unitsOf(item) - counts.reduce((sum, { seats }) => sum + seats, 0) >= wanted) return wanted;
  const seatsByWave = new Map(counts.map(({ waveId, seats }) => [waveId, seats]));
  const onSale = new Set<string>();
  let [slack, least] = [0, wanted];
  for (const { id, items } of [...wavesSince(book), { id: '', items: null }]) {
    for (const entry of items ?? (onSale.size < book.items.size ? book.items.values() : []))
      if (!onSale.has(entry.sku) && onSale.add(entry.sku)) slack += unitsOf(book.itemOf(entry));
    slack -= seatsByWave.get(id) ?? 0;
    if (onSale.has(item.sku)) least = Math.min(least, slack);
  }
  return Math.max(0, least);
}
