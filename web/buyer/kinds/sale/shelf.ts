/** The items as they are on sale now, by the same rules as the server's. A claim names its amount, in case these differ. */
import type { Item, ShownWave, Team } from '../../../../src/client/browser.js';
import type { PageState } from '../../page-state.js';
import type { Timetable } from '../../timetable.js';
import type { Sale } from './sale.js';

/** An item with the `price` and the `available` of its wave. */
export interface Listing extends Item {
  when: 'now' | 'later' | 'over';
  /** The one in which it is on sale, or else the next in which it will be. */
  wave: ShownWave | undefined;
  /** Its price outside a wave. */
  ownPrice: number;
  /** The first of the later waves that will have units of it. */
  more: ShownWave | undefined;
  /** The way to it is an entry, and not a claim. */
  isByEntry: boolean;
}

type WaveItem = NonNullable<ShownWave['items']>[number];

const itemsBySku = new WeakMap<ShownWave, Map<string, WaveItem>>();

function itemIn(wave: ShownWave, sku: string): WaveItem | undefined {
  if (!itemsBySku.has(wave)) itemsBySku.set(wave, new Map(wave.items?.map((item) => [item.sku, item])));
  return itemsBySku.get(wave)?.get(sku);
}

export const sells = (wave: ShownWave, sku: string): boolean => !wave.items || itemIn(wave, sku) !== undefined;

export const priceIn = (wave: ShownWave | undefined, sku: string, ownPrice: number): number =>
  (wave && itemIn(wave, sku)?.price) ?? ownPrice;

export const releaseIn = (wave: ShownWave, sku: string): number => itemIn(wave, sku)?.release ?? 0;

/** `open` are the waves that the buyer may buy in, the latest first. Without it, no wave is needed. */
function listingOf(item: Item, { timetable, line }: PageState, open: ShownWave[] | undefined): Listing {
  const { later, unstarted } = timetable;
  const { sku, price: ownPrice, unreleased } = item;
  const keptBack = unreleased && unstarted.reduce((units, wave) => units + releaseIn(wave, sku), 0);
  // A wave's units are there when it opens, though the server has yet to say so.
  const free = item.available + Math.max(0, unreleased - keptBack);
  const more = later.find((wave) => (free > 0 ? sells(wave, sku) : releaseIn(wave, sku) > 0));
  const present = open?.find((wave) => sells(wave, sku));
  const isOnSale = !open || present !== undefined;
  const wave = isOnSale ? present : (more ?? later.find((next) => sells(next, sku)));
  const when = isOnSale ? 'now' : wave ? 'later' : 'over';
  const available = when === 'over' ? 0 : free + (wave && !isOnSale ? releaseIn(wave, sku) : 0);
  const isByEntry =
    line === 'for_all_units' ? when !== 'over' : line !== undefined && when === 'now' && available === 0;
  return { ...item, price: priceIn(wave, sku, ownPrice), available, when, wave, ownPrice, more, isByEntry };
}

/** One who joins a team buys in the latest wave since the team's that has the item. */
function openWaves({ started, present, unstarted }: Timetable, team: Team | undefined): ShownWave[] | undefined {
  if (started.length + unstarted.length === 0) return undefined;
  if (!team) return present ? [present] : [];
  const before = started.filter(({ startsAt }) => Date.parse(startsAt) <= Date.parse(team.createdAt));
  return before.length === 0 ? undefined : started.slice(before.length - 1).reverse();
}

const known = new WeakMap<Timetable, Map<string, WeakMap<Item, Listing>>>();

/** For a buyer who joins `team`, or else for one who buys alone or opens a team. `barred` waves are a last resort. */
export function shelfOf(page: PageState<Sale>, team?: Team, barred: string[] = []): Listing[] {
  const { campaign, timetable, line } = page;
  const rank = ({ id }: ShownWave): number => Number(barred.includes(id));
  const open = openWaves(timetable, team)?.sort((one, other) => rank(one) - rank(other));
  const key = JSON.stringify([line, open?.map(({ id }) => id)]);
  const shelves = known.get(timetable) ?? new Map();
  const listings: WeakMap<Item, Listing> = shelves.get(key) ?? new WeakMap();
  known.set(timetable, shelves.set(key, listings));
  return campaign.items.map((item) => {
    if (!listings.has(item)) listings.set(item, listingOf(item, page, open));
    return listings.get(item) as Listing;
  });
}

/** A waiting room keeps its line for the holds that may lapse. An entry may wait for any unit, or for new stock. */
export function unitsToBeHad(item: Listing, sale: Sale): number {
  if (item.isByEntry) return Math.max(1, item.stock);
  return item.available || (sale.protection?.waitingRoom && item.when !== 'over' ? item.held : 0);
}

export const canBeHad = (item: Listing, sale: Sale): boolean => unitsToBeHad(item, sale) > 0;

/** Those of the present wave, or in a gap those of the next. After the last, all. */
export function inFocus(shelf: Listing[], { later }: Timetable): Listing[] {
  const now = shelf.filter(({ when }) => when === 'now');
  const next = now.length > 0 ? now : shelf.filter(({ wave }) => wave && wave === later[0]);
  return next.length > 0 ? next : shelf;
}

/** The first wave that will have units of any of these. */
export const moreOf = (items: Listing[], { later }: Timetable): ShownWave | undefined => {
  const waves = new Set(items.map(({ more }) => more));
  return later.find((wave) => waves.has(wave));
};
