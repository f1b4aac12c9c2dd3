import type { Discount } from '../../../src/protocol/discounts.js';
import type { Attempt } from '../command.js';
import {
  activeOrdersOf,
  type Campaign,
  countUnits,
  type Item,
  isActive,
  type Order,
  passesLimit,
  type Reason,
  unitsLeft,
} from './records.js';
import { applying } from './views.js';

const invalid = { code: 'invalid_request' };

function isShutOut(
  { settings: { audience }, world }: Campaign,
  buyerId: string,
  of: 'view' | 'join' | 'discount',
): boolean {
  return audience?.restricts.includes(of) === true && !world.audiences.get(audience.id)?.has(buyerId);
}

export const isHidden = (campaign: Campaign, { buyerId, byShop }: Attempt): boolean =>
  !byShop && isShutOut(campaign, buyerId, 'view');

function reduced(price: number, discount: Discount): number {
  let toPay = price;
  if (discount.type === 'fixed_price') toPay = discount.price;
  else if (discount.type === 'percent_off') toPay = Math.floor((price * (100 - discount.percent)) / 100);
  else if (discount.type === 'amount_off' || price >= discount.threshold) toPay -= discount.amount;
  return Math.min(toPay, price);
}

export const givesAway = (discount: Discount | null, items: { price: number }[]): boolean =>
  discount !== null && items.some(({ price }) => price > 0 && reduced(price, discount) <= 0);

export function unitPrice(campaign: Campaign, { price }: Item, buyerId: string): number {
  const { discount } = campaign.settings;
  return !discount || price === 0 || isShutOut(campaign, buyerId, 'discount') ? price : reduced(price, discount);
}

export function itemAskedFor({ items }: Campaign, { request: { sku } }: Attempt): Item | Reason {
  if (sku == null) return items.length === 1 ? (items[0] as Item) : invalid;
  return items.find((item) => item.sku === sku) ?? { code: 'not_found' };
}

function ofAnyKind(campaign: Campaign, attempt: Attempt): Reason[] {
  const { settings, world } = campaign;
  const joins = attempt.request.teamId != null;
  return applying(
    settings.shopOnly && !attempt.byShop && { code: 'forbidden' },
    (!attempt.inRollout || isShutOut(campaign, attempt.buyerId, 'join')) && { code: 'not_eligible' },
    settings.protection?.pass && !attempt.hasPass && { code: 'pass_required' },
    (settings.paused || !attempt.claimsEnabled) && { code: 'paused' },
    world.now < settings.startsAt && { code: 'not_started' },
    (campaign.voided || (!joins && world.now >= settings.endsAt)) && { code: 'ended' },
  );
}

function ofPacket(campaign: Campaign, { request }: Attempt): Reason[] {
  const { sku, teamId, expectedAmount, privateTeam, quantity } = request;
  return applying(
    ((sku ?? teamId ?? expectedAmount) != null || privateTeam || (quantity ?? 1) !== 1) && invalid,
    unitsLeft(campaign) === 0 && { code: 'sold_out' },
  );
}

function ofTeam(campaign: Campaign, { request: { teamId, privateTeam, quantity } }: Attempt): Reason[] {
  if (campaign.kind !== 'group_buy') return applying((teamId != null || privateTeam) && invalid);
  if (teamId == null) {
    const available = unitsLeft(campaign);
    return applying(available - (quantity ?? 1) < campaign.teamSize - 1 && { code: 'too_few_left', available });
  }
  const team = campaign.teams.find(({ id }) => id === teamId);
  const closed = team && (team.state !== 'open' || campaign.world.now >= team.expiresAt);
  return applying(
    privateTeam && invalid,
    !team && { code: 'not_found' },
    closed && { code: 'team_closed' },
    !closed && team?.orders.filter(isActive).length === campaign.teamSize && { code: 'team_full' },
  );
}

function ofItem(campaign: Campaign, attempt: Attempt): Reason[] {
  const item = itemAskedFor(campaign, attempt);
  if ('code' in item) return [item];
  const quantity = attempt.request.quantity ?? 1;
  const { available } = countUnits(campaign, item);
  const amount = quantity * unitPrice(campaign, item, attempt.buyerId);
  return applying<Reason>(
    available === 0 && { code: 'sold_out' },
    available > 0 && available < quantity && { code: 'too_few_left', available },
    (attempt.request.expectedAmount ?? amount) !== amount && {
      code: 'price_changed',
      amount: isHidden(campaign, attempt) ? undefined : amount,
    },
  );
}

/** The order that the claim repeats, or else every reason to refuse it. With none, it wins. */
export function judgeClaim(campaign: Campaign, attempt: Attempt): Order | Reason[] {
  const { buyerId, key, request } = attempt;
  const own = campaign.orders.filter((order) => order.buyerId === buyerId);
  if (campaign.packet) return own[0] ?? [...ofAnyKind(campaign, attempt), ...ofPacket(campaign, attempt)];

  const won = key === null ? undefined : own.find((order) => order.key === key);
  if (won) return won.body === JSON.stringify(request) ? won : [{ code: 'key_reused' }];

  const { perBuyerLimit, maxUnpaidHolds } = campaign.settings;
  const active = activeOrdersOf(campaign, buyerId);
  const seat = active.find(({ team }) => team && team.id === request.teamId);
  if (seat || passesLimit(campaign, buyerId, request.quantity ?? 1)) {
    const named = seat && perBuyerLimit === null ? [seat] : active;
    return [{ code: 'limit_reached', orderIds: named.map(({ id }) => id).sort() }];
  }

  const unpaid = own.filter(({ state }) => state === 'cancelled' || state === 'expired').length;
  return [
    ...ofAnyKind(campaign, attempt),
    ...applying(maxUnpaidHolds !== null && unpaid >= maxUnpaidHolds && { code: 'too_many_holds' }),
    ...ofTeam(campaign, attempt),
    ...ofItem(campaign, attempt),
  ];
}
