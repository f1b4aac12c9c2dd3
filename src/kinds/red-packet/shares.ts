import assert from 'node:assert/strict';
import type { RowOf } from '../../database/table.js';
import type { OrderView } from '../../protocol/orders.js';
import type { Book } from '../../rules/book.js';
import type { Terms } from '../../rules/campaigns/campaign.js';
import { availableOf } from '../../rules/campaigns/item.js';
import { draftOrder, type Offer } from '../../rules/claims/claim.js';
import type { Module } from '../../rules/kind.js';
import { oweRefund } from '../../rules/orders/refund.js';
import { placeOrder } from '../../rules/orders/transitions.js';
import { defineLookup, defineRecord } from '../../rules/records/record-type.js';
import { drawShare } from './draw-share.js';
import { packetChecks } from './packet-checks.js';
import { noteReference, references } from './reference.js';

export interface PacketTerms extends Terms {
  split: 'random' | 'equal';
  senderId: string | null;
  fundingReference: string | null;
  minShare: number;
  maxShare: number;
}

/** A red packet's money. */
const packets = defineRecord(
  'onrush_packets',
  {
    campaignId: 'key',
    fund: 'integer',
    awarded: 'integer',
    returned: 'integer',
    bestAmount: 'integer',
    bestOrderId: 'key?',
  },
  { key: ['campaignId'], campaign: 'campaignId', counters: ['awarded'] },
);

type Packet = RowOf<typeof packets>;

const packetOfCampaign = defineLookup(packets, { by: ['campaignId'] });

/** The one item of a packet, with a unit for each share. No request can name it, as a SKU has at least one character. */
export const shareSku = '';

/** Stands in for the key of every share, so that the unique index on keys allows a buyer only one. */
const shareKey = '';

function packetOf(book: Book): Packet {
  const [packet] = book.find(packetOfCampaign, { campaignId: book.campaign.id });
  assert(packet, 'A red packet has no row for its money');
  return packet;
}

const remainingAmount = ({ fund, awarded, returned }: Packet): number => fund - awarded - returned;

export function awardShare(offer: Offer<PacketTerms>): OrderView {
  const { book, item } = offer;
  const packet = packetOf(book);
  const { minShare, maxShare, split } = book.campaign.terms;
  const remainder = { amount: remainingAmount(packet), shares: availableOf(item), minShare, maxShare, split };
  const order = draftOrder(offer, 'awarded', drawShare(remainder, book.batch.chance.below));
  order.idempotencyKey = shareKey;
  packet.awarded += order.amount;
  if (order.amount > packet.bestAmount) {
    packet.bestAmount = order.amount;
    packet.bestOrderId = order.id;
  }
  return placeOrder(book, order);
}

/** A sum of money that is split among buyers. What is left at the end goes back to its sender. */
export const shares: Module<PacketTerms, 'red_packet'> = {
  records: [packets, references],
  parts: [packetOfCampaign],
  checks: packetChecks,
  endsForGood: true,
  copy: ({ total, shares, split, minShare, maxShare }) => ({ total, shares, split, minShare, maxShare }),

  view(book) {
    const packet = packetOf(book);
    return {
      total: packet.fund,
      shares: book.itemOf({ sku: shareSku }).stock,
      remainingAmount: remainingAmount(packet),
      remainingShares: book.available,
      returnedAmount: packet.returned,
      bestLuckOrderId: book.available === 0 ? packet.bestOrderId : null,
    };
  },

  afterCreation(book, { total: fund }) {
    const packet = { campaignId: book.campaign.id, fund, awarded: 0, returned: 0, bestAmount: 0, bestOrderId: null };
    book.batch.records.expectNone(packetOfCampaign, packet);
    book.add(packets, packet);
    noteReference(book, book.campaign.terms.senderId);
    noteReference(book, book.campaign.terms.fundingReference);
  },

  atEnd(book) {
    const packet = packetOf(book);
    const amount = remainingAmount(packet);
    if (amount === 0) return;
    packet.returned = amount;
    const { senderId: payeeId, fundingReference: paymentReference } = book.campaign.terms;
    oweRefund(book, { orderId: null, payeeId, paymentReference, channel: null, amount, reason: 'packet_remainder' });
  },
};
