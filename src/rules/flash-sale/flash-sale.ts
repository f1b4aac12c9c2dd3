import type { NewCampaign } from '../../protocol/campaign-requests.js';
import { eligibility, replay, status, stock, window, without } from '../claims/claim-rules.js';
import type { Kind } from '../kind.js';
import { confirmOrder, placeOrder } from '../orders/transitions.js';
import { draftHold, planSale, type SaleTerms, sale } from '../sale/sale.js';
import { buyerLimit, expectedPrice, unpaidHolds } from '../sale/sale-rules.js';

interface FlashSaleTerms extends SaleTerms {
  intake: 'direct' | 'queued';
}

export const flashSale: Kind<FlashSaleTerms, NewCampaign & { kind: 'flash_sale' }> = {
  ...sale,
  editable: [...sale.editable, 'intake'],
  claimRules: [
    replay,
    buyerLimit,
    without('teamId', 'privateTeam'),
    ...eligibility,
    unpaidHolds,
    status,
    window,
    stock,
    expectedPrice,
  ],

  plan: (id, request, terms) => planSale(id, request, { ...terms, intake: request.intake ?? 'direct' }),

  isQueued: ({ intake }) => intake === 'queued',

  grant: (offer) => placeOrder(offer.book, draftHold(offer)),

  afterMove(book, order) {
    if (order.state === 'paid') confirmOrder(book, order);
  },
};
