import { invalidField, type Refusal } from '../../protocol/problems.js';
import { dayMs } from '../../protocol/time.js';
import { makeItem } from '../../rules/campaigns/item.js';
import type { ClaimRule } from '../../rules/claims/claim.js';
import { eligibility, schedule, stock, without } from '../../rules/claims/claim-rules.js';
import type { Kind } from '../../rules/kind.js';
import { wrongState } from '../../rules/orders/order-operation.js';
import { unlapsedOrdersOf } from '../../rules/orders/orders-of-buyer.js';
import { awardShare, type PacketTerms, shareSku, shares } from './shares.js';

const unsafeFunding = invalidField('id', 'or an Idempotency-Key is needed, so that a retry cannot fund two');

function refuseImpossible(total: number, shares: number, minShare: number, maxShare: number): Refusal | undefined {
  if (minShare > maxShare && minShare <= total) return invalidField('maxShare', 'must not be less than minShare');
  if (shares * minShare > total)
    return invalidField('total', `is too small for ${shares} shares of at least ${minShare}`);
  if (shares * maxShare < total)
    return invalidField('total', `is too large for ${shares} shares of at most ${maxShare}`);
  return undefined;
}

const sameShareAgain: ClaimRule = ({ book, claim }) => unlapsedOrdersOf(book, claim.buyerId)[0];

const oneShare: ClaimRule = ({ quantity }) =>
  quantity === 1 ? undefined : invalidField('quantity', 'must be 1, as each buyer gets one share');

export const redPacket: Kind<PacketTerms, 'red_packet'> = {
  modules: [shares],
  claimRules: [
    sameShareAgain,
    without('sku', 'teamId', 'privateTeam', 'expectedAmount'),
    oneShare,
    ...eligibility,
    schedule(),
    stock,
  ],
  paymentRules: [(_, order) => wrongState(order, 'an order of a sale can be paid')],

  plan({ id, request, key }, terms, now) {
    if (!request.id && !key) return unsafeFunding;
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
        items: [makeItem(id, 0, { sku: shareSku, price: 0, stock: shares })],
      }
    );
  },

  // A share never lapses, so the second limit only says that a buyer's history is short.
  limits: () => ({ units: 1, unpaidHolds: 1 }),

  grant: awardShare,
};
