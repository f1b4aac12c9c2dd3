import { eligibility, replay, schedule, stock, without } from '../../rules/claims/claim-rules.js';
import type { Kind, Module } from '../../rules/kind.js';
import { confirmOrder, placeOrder } from '../../rules/orders/transitions.js';
import { anyMoney, lateAfterEnd, lateWithoutRoom } from '../sale/payment-rules.js';
import { draftHold, limitsOfSale, planSale, pricedItems } from '../sale/sale.js';
import { buyerLimit, expectedPrice, unpaidHolds } from '../sale/sale-rules.js';
import type { SaleTerms } from '../sale/terms.js';

interface FlashSaleTerms extends SaleTerms {
  intake: 'direct' | 'queued';
}

const intake: Module<FlashSaleTerms, 'flash_sale'> = { editable: ['intake'], copy: ({ intake }) => ({ intake }) };

const confirmedOnPayment: Module = {
  afterMove(book, order) {
    if (order.state === 'paid') confirmOrder(book, order);
  },
};

export const flashSale: Kind<FlashSaleTerms, 'flash_sale'> = {
  modules: [pricedItems, intake, confirmedOnPayment],
  claimRules: [
    replay,
    buyerLimit,
    without('teamId', 'privateTeam'),
    ...eligibility,
    unpaidHolds,
    schedule(),
    stock,
    expectedPrice,
  ],
  paymentRules: [...anyMoney, lateAfterEnd, lateWithoutRoom],

  plan: ({ id, request }, terms) => planSale(id, request, { ...terms, intake: request.intake ?? 'direct' }),
  limits: limitsOfSale,
  isQueued: ({ intake }) => intake === 'queued',
  grant: (offer) => placeOrder(offer.book, draftHold(offer)),
};
