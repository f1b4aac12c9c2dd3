// The units that open teams keep for their empty seats.
import { isServed, unitsBeyondLine } from './line.js';
import { type Campaign, countUnits, type Item, isActive, sum, type Team } from './records.js';
import { sells, startedSince } from './waves.js';

const emptySeats = ({ teamSize }: Campaign, { state, orders }: Team): number =>
  state === 'open' ? teamSize - orders.filter(isActive).length : 0;

/** What a seat may take, in a team that was opened in this wave or in none. */
function itemsInReach(campaign: Campaign, waveId: string | undefined): Item[] {
  const waves = startedSince(campaign, waveId);
  return campaign.items.filter(({ sku }) => waveId === undefined || waves.some((wave) => sells(wave, sku)));
}

/** The rule: from any wave on, the items must have a unit for each empty seat of the teams opened since. */
export function unitsBeyondSeats(campaign: Campaign, { sku }: Item): number {
  const margins = [undefined, ...startedSince(campaign, undefined).map(({ id }) => id)].map((waveId) => {
    const items = itemsInReach(campaign, waveId);
    if (!items.some((item) => item.sku === sku)) return Infinity;
    const since = startedSince(campaign, waveId).map(({ id }) => id);
    const teams = campaign.teams.filter((team) => waveId === undefined || since.includes(team.waveId as string));
    const units = sum(items.map((item) => countUnits(campaign, item).available));
    return units - sum(teams.map((team) => emptySeats(campaign, team)));
  });
  return Math.max(0, Math.min(...margins));
}

/** The units of an item that are not spoken for. */
export function spareUnits(campaign: Campaign, item: Item): number {
  if (isServed(campaign, item)) return unitsBeyondLine(campaign, item);
  const { available } = countUnits(campaign, item);
  return campaign.teams.length === 0 ? available : Math.min(available, unitsBeyondSeats(campaign, item));
}

/** The promise, which takes nothing from the rule: hands out real units to real seats, and counts the seats left over. */
export function seatsWithoutUnit(campaign: Campaign): number {
  const seats = campaign.teams
    .filter(({ state }) => state === 'open')
    .flatMap((team) => Array.from({ length: emptySeats(campaign, team) }, () => itemsInReach(campaign, team.waveId)));
  if (seats.length === 0) return 0;
  const takers = new Map(campaign.items.map((item) => [item, [] as Item[][]]));
  const serve = (seat: Item[], tried: Set<Item>): boolean =>
    seat.some((item) => {
      if (tried.has(item)) return false;
      tried.add(item);
      const served = takers.get(item) ?? [];
      const isFree = served.length < countUnits(campaign, item).available;
      // A seat that has one of its units may be able to do with another item.
      const place = isFree ? served.length : served.findIndex((other) => serve(other, tried));
      if (place >= 0) served[place] = seat;
      return place >= 0;
    });
  return seats.filter((seat) => !serve(seat, new Set())).length;
}
