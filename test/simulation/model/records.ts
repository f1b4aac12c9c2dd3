// The model keeps no counter and no index: it counts its orders whenever it needs a figure.
import type { AudienceRule, NewCampaign } from '../../../src/protocol/campaign-requests.js';
import type { Discount } from '../../../src/protocol/discounts.js';
import type { AnyOf } from '../expectation.js';

export interface Order {
  id: string;
  /** The id that it had until its buyer was erased. */
  erasedTicketId?: string;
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
  waveId?: string;
  /** Each is a name and its value. */
  identities?: string[];
  key?: string | null;
  body?: string;
  channel?: string | null;
  metadata?: unknown;
  reference?: string;
  paidAt?: number;
  /** A team that forms at its deadline is confirmed when the ledger next looks. */
  confirmedAt?: number | 'when seen';
  refusals?: Reason[];
  payments: Payment[];
  returns: Return[];
}

/** Units, money or both that go back from a paid order. */
export interface Return {
  quantity: number;
  amount: number;
  restock: boolean;
  note?: string;
  key?: string | null;
  body?: string;
  /** There is none of 0. */
  refund?: Refund;
}

export interface Payment {
  reference: string;
  amount: number;
  charged: number;
  channel: string | null;
  outcome: 'paid' | 'refund_due';
  /** Oldest first. */
  refunds: Refund[];
}

export interface Refund {
  /** Known once the feed has announced it. */
  id?: string;
  orderId: string | null;
  payeeId: string | null;
  paymentReference: string | null;
  channel: string | null;
  amount: number;
  quantity: number;
  note: string | null;
  reason: string | AnyOf;
  /** Of the payout. */
  reference: string | null;
}

export interface Entry {
  id: string;
  buyerId: string;
  sku: string;
  quantity: number;
  state: 'waiting' | 'won' | 'withdrawn' | 'lost';
  version: number;
  createdAt: number;
  closedAt?: number;
  /** All that its request gave, by name. */
  identities: Record<string, string> | undefined;
  /** The same, as an order has them. */
  waitsUnder: string[];
  key: string | null;
  body: string;
  channel?: string | null;
  metadata?: Record<string, unknown> | null;
  /** It was withdrawn before the entries closed. */
  missesDraw?: boolean;
  rank?: number;
  /** The wave that alone stood in its way when it was last judged. */
  putOffIn?: string;
  orderId?: string;
  refusals?: Reason[];
}

/** Each is set once. */
export interface Draw {
  closed?: true;
  entriesHash?: string;
  publicValue?: string;
  seed?: string;
}

export interface Team {
  id: string;
  state: 'open' | 'formed' | 'failed';
  leaderId: string;
  private: boolean;
  /** Of the wave in which it was opened. */
  waveId: string | undefined;
  expiresAt: number;
  /** In the order of joining. */
  orders: Order[];
}

export interface Item {
  sku: string;
  price: number;
  stock: number;
  perBuyerLimit: number | null;
}

export interface Wave {
  id: string;
  startsAt: number;
  endsAt: number;
  audienceId: string | null;
  perBuyerLimit: number | null;
  items: { sku: string; release: number; price: number | null }[] | null;
  started: boolean;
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
  limitBy: string[] | null;
  formWithinSeconds: number;
  minTeamSize: number | null;
  leaderDiscount: Discount | null;
  memberAudienceId: string | null;
  free: boolean;
  offerWithinSeconds: number | null;
  waitingList: boolean;
  drawAt: number;
  publicSource: string | null;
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
  blocked: Set<string>;
  /** False while the kill switch is off. */
  servesLines: boolean;
  announce(type: string, data: object): void;
  /** The id that the ledger chose, as no answer tells it. */
  orderWonBy(entryId: string): string | undefined;
  /** Counts a corner of the contract that no answer or event shows to have been reached. */
  note(corner: string): void;
}

export interface Campaign {
  world: World;
  id: string;
  kind: NewCampaign['kind'];
  version: number;
  createdAt: number;
  /** The request that it is planned from, until it is published. */
  draft: NewCampaign | undefined;
  settings: Settings;
  teamSize: number;
  packet: Packet | undefined;
  draw: Draw | undefined;
  started: boolean;
  ended: boolean;
  voided: { refundPaid: boolean } | undefined;
  items: Item[];
  /** In the order of time. */
  waves: Wave[];
  orders: Order[];
  /** In the order of arrival. */
  entries: Entry[];
  teams: Team[];
  refunds: Refund[];
  /** The body that each key of a stock change came with. */
  stockKeys: Map<string, string>;
}

/** A refusal's code and particulars. */
export type Reason = { code: string; [particular: string]: unknown };

export const ticketMs = 60_000;

export const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

export const isActive = ({ state }: Order): boolean => state === 'held' || state === 'paid';

export const paymentThatPaid = ({ payments }: Order): Payment | undefined =>
  payments.find(({ outcome }) => outcome === 'paid');

export const unitsKept = ({ quantity, returns }: Order): number => quantity - sum(returns.map((one) => one.quantity));

export const chargeLeft = (order: Order): number =>
  (paymentThatPaid(order)?.charged ?? 0) - sum(order.returns.map(({ amount }) => amount));

export const activeOrdersOf = ({ orders }: Campaign, buyerId: string): Order[] =>
  orders.filter((order) => order.buyerId === buyerId && isActive(order));

export const keptBack = (waves: Wave[], sku: string): number =>
  sum(waves.map(({ started, items }) => (started ? 0 : (items?.find((entry) => entry.sku === sku)?.release ?? 0))));

export function countUnits({ orders, waves }: Campaign, { sku, stock }: Item) {
  let held = 0;
  let sold = 0;
  for (const order of orders) {
    if (order.sku !== sku) continue;
    if (order.state === 'held') held += order.quantity;
    if (order.paidAt !== undefined) sold += order.quantity;
    for (const { quantity, restock } of order.returns) if (restock) sold -= quantity;
  }
  const unreleased = keptBack(waves, sku);
  return { unreleased, held, sold, available: stock - unreleased - held - sold };
}

/** With those that are yet to be released. */
export const unitsLeft = (campaign: Campaign): number =>
  campaign.packet
    ? campaign.packet.shares - campaign.orders.filter(({ refusals }) => !refusals).length
    : sum(campaign.items.map((item) => countUnits(campaign, item)).map((units) => units.available + units.unreleased));

export const itemOf = ({ items }: Campaign, sku: string | null): Item | undefined =>
  items.find((item) => item.sku === sku);

export const isMember = ({ audiences }: World, audienceId: string, buyerId: string): boolean =>
  audiences.get(audienceId)?.has(buyerId) === true;

export const audiencesOf = ({ settings, waves }: Pick<Campaign, 'settings' | 'waves'>): string[] =>
  [settings.audience?.id, settings.memberAudienceId, ...waves.map(({ audienceId }) => audienceId)].flatMap(
    (id) => id ?? [],
  );

export const moneyLeft = ({ orders }: Campaign, { total, returned }: Packet): number =>
  total - returned - sum(orders.map(({ amount }) => amount));
