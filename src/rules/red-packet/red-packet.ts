import type { NewCampaign } from '../../protocol/campaign-requests.js';
import { invalidField, type Refusal } from '../../protocol/problems.js';
import type { Terms } from '../campaigns/campaign.js';
import { availableOf, type Item, makeItem } from '../campaigns/item.js';
import { type ClaimRule, draftOrder } from '../claims/claim.js';
import { eligibility, status, stock, window, without } from '../claims/claim-rules.js';
import type { Kind } from '../kind.js';
import { oweRefund } from '../orders/refund.js';
import { placeOrder } from '../orders/transitions.js';
import { drawShare } from './draw-share.js';

interface PacketTerms extends Terms {
  split: 'random' | 'equal';
  senderId: string | null;
  fundingReference: string | null;
  minShare: number;
  maxShare: number;
}

const dayMs = 24 * 3600 * 1000;

/** The one item of a packet. No request can name it, as a SKU has at least one character. */
const shareSku = '';

/** Stands in for the key of every share, so that the unique index on keys allows a buyer only one. */
const shareKey = '';

const remainingAmount = ({ fund, awarded, returned }: Item): number => fund - awarded - returned;

function refuseImpossible(total: number, shares: number, minShare: number, maxShare: number): Refusal | undefined {
  if (minShare > maxShare && minShare <= total) return invalidField('maxShare', 'must not be less than minShare');
  if (shares * minShare > total)
    return invalidField('total', `is too small for ${shares} shares of at least ${minShare}`);
  if (shares * maxShare < total)
    return invalidField('total', `is too large for ${shares} shares of at most ${maxShare}`);
  return undefined;
}

const sameShareAgain: ClaimRule = ({ earlier }) => earlier[0];

const oneShare: ClaimRule = ({ quantity }) =>
  quantity === 1 ? undefined : invalidField('quantity', 'must be 1, as each buyer gets one share');

export const redPacket: Kind<PacketTerms, NewCampaign & { kind: 'red_packet' }> = {
  sellsItems: false,
  editable: [],
  claimRules: [
    sameShareAgain,
    without('sku', 'teamId', 'privateTeam', 'expectedAmount'),
    oneShare,
    ...eligibility,
    status,
    window,
    stock,
  ],

  plan(id, request, terms, now) {
    const { total, shares, split, senderId = null, fundingReference = null, startsAt = now } = request;
    const minShare = request.minShare ?? 1;
    const maxShare = request.maxShare ?? total;
    const shopOnly = request.shopOnly ?? senderId !== null;
    return (
      refuseImpossible(total, shares, minShare, maxShare) ?? {
        startsAt,
        endsAt: request.endsAt ?? startsAt + dayMs,
        listed: request.listed ?? senderId === null,
        terms: { ...terms, shopOnly, split, senderId, fundingReference, minShare, maxShare },
        items: [makeItem(id, 0, { sku: shareSku, price: 0, stock: shares }, total)],
      }
    );
  },

  // A share never lapses, so the second limit only says that a buyer's history is short.
  limits: () => ({ units: 1, unpaidHolds: 1 }),

  view(_, items) {
    const item = items[0] as Item;
    return {
      total: item.fund,
      shares: item.stock,
      remainingAmount: remainingAmount(item),
      remainingShares: availableOf(item),
      returnedAmount: item.returned,
      bestLuckOrderId: availableOf(item) === 0 ? item.bestOrderId : null,
    };
  },

  grant(offer) {
    const { book, item } = offer;
    const { minShare, maxShare, split } = book.campaign.terms;
    const remainder = { amount: remainingAmount(item), shares: availableOf(item), minShare, maxShare, split };
    const order = draftOrder(offer, 'awarded', drawShare(remainder, book.batch.chance.below));
    order.idempotencyKey = shareKey;
    item.awarded += order.amount;
    if (order.amount > item.bestAmount) {
      item.bestAmount = order.amount;
      item.bestOrderId = order.id;
    }
    return placeOrder(book, order);
  },

  atEnd(book) {
    const item = book.items.get(shareSku) as Item;
    const amount = remainingAmount(item);
    if (amount === 0) return;
    item.returned = amount;
    const { senderId, fundingReference } = book.campaign.terms;
    oweRefund(book, {
      orderId: null,
      payeeId: senderId,
      paymentReference: fundingReference,
      channel: null,
      amount,
      reason: 'packet_remainder',
    });
  },
};
