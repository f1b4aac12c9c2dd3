// The model keeps no counter and no index: it counts its orders whenever it needs a figure.
import type { AudienceRule } from '../../../src/protocol/campaign-requests.js';
import type { Discount } from '../../../src/protocol/discounts.js';
import type { AnyOf } from '../expectation.js';

export interface Order {
  id: string;
  buyerId: string;
  sku: string | null;
  quantity: number;
  amount: number;
  state: 'held' | 'paid' | 'expired' | 'cancelled' | 'refunded' | 'refused' | 'awarded' | 'settled';
  version: number;
  createdAt: number;
  expiresAt?: number;
  releasedAt?: number;
  team?: Team;
  key?: string | null;
  body?: string;
  channel?: string | null;
  metadata?: unknown;
  reference?: string;
  paidAt?: number;
  confirmedAt?: number;
  restocked?: boolean;
  refusals?: Reason[];
  payments: Payment[];
}

export interface Payment {
  reference: string;
  amount: number;
  channel: string | null;
  outcome: 'paid' | 'refund_due';
  refund?: Refund;
}

export interface Refund {
  /** Known once the feed has announced it. */
  id?: string;
  orderId: string | null;
  payeeId: string | null;
  paymentReference: string | null;
  channel: string | null;
  amount: number;
  reason: string | AnyOf;
  /** Of the payout. */
  reference: string | null;
}

export interface Team {
  id: string;
  state: 'open' | 'formed' | 'failed';
  leaderId: string;
  private: boolean;
  expiresAt: number;
  /** In the order of joining. */
  orders: Order[];
}

export interface Item {
  sku: string;
  price: number;
  stock: number;
}

export interface Settings {
  title: string;
  startsAt: number;
  endsAt: number;
  paused: boolean;
  shopOnly: boolean;
  audience: AudienceRule | null;
  protection: { pass: boolean } | null;
  perBuyerLimit: number | null;
  maxUnpaidHolds: number | null;
  payWithinSeconds: number;
  paymentGraceSeconds: number;
  discount: Discount | null;
  formWithinSeconds: number;
}

export interface Packet {
  total: number;
  shares: number;
  minShare: number;
  maxShare: number;
  senderId: string | null;
  fundingReference: string | null;
  returned: number;
}

/** What all campaigns share. */
export interface World {
  now: number;
  audiences: Map<string, ReadonlySet<string>>;
  announce(type: string, data: object): void;
}

export interface Campaign {
  world: World;
  id: string;
  kind: 'flash_sale' | 'red_packet' | 'group_buy';
  version: number;
  settings: Settings;
  teamSize: number;
  packet: Packet | undefined;
  ended: boolean;
  voided: { refundPaid: boolean } | undefined;
  items: Item[];
  orders: Order[];
  teams: Team[];
  refunds: Refund[];
  /** The body that each key of a stock change came with. */
  stockKeys: Map<string, string>;
}

/** A refusal's code and particulars. */
export type Reason = { code: string; [particular: string]: unknown };

export const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

export const isActive = ({ state }: Order): boolean => state === 'held' || state === 'paid';

export const activeOrdersOf = ({ orders }: Campaign, buyerId: string): Order[] =>
  orders.filter((order) => order.buyerId === buyerId && isActive(order));

export function countUnits({ orders }: Campaign, { sku, stock }: Item) {
  let held = 0;
  let sold = 0;
  for (const order of orders) {
    if (order.sku !== sku) continue;
    if (order.state === 'held') held += order.quantity;
    if (order.state === 'paid' || (order.state === 'refunded' && !order.restocked)) sold += order.quantity;
  }
  return { held, sold, available: stock - held - sold };
}

export const unitsLeft = (campaign: Campaign): number =>
  campaign.packet
    ? campaign.packet.shares - campaign.orders.length
    : sum(campaign.items.map((item) => countUnits(campaign, item).available));

export const lacksAudience = ({ audiences }: World, { audience }: Settings): boolean =>
  audience !== null && !audiences.has(audience.id);

export const moneyLeft = ({ orders }: Campaign, { total, returned }: Packet): number =>
  total - returned - sum(orders.map(({ amount }) => amount));

export const passesLimit = (campaign: Campaign, buyerId: string, quantity: number): boolean =>
  sum(activeOrdersOf(campaign, buyerId).map((order) => order.quantity)) + quantity >
  (campaign.settings.perBuyerLimit ?? Number.POSITIVE_INFINITY);
