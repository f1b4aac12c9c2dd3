import { eligibility, replay, schedule, stock, without } from '../../rules/claims/claim-rules.js';
import type { Module } from '../../rules/kind.js';
import { confirmOrder, placeOrder } from '../../rules/orders/transitions.js';
import { presentDeal, type SaleKind } from '../sale/deal.js';
import { free } from '../sale/free.js';
import { identitiesGiven } from '../sale/identities.js';
import { anyMoney, lateAfterEnd, lateWithoutRoom } from '../sale/payment-rules.js';
import { draftHold, limitsOfSale, planSale, saleModules } from '../sale/sale.js';
import { buyerLimit, expectedPrice, unpaidHolds } from '../sale/sale-rules.js';
import type { SaleTerms } from '../sale/terms.js';
import { duringWave, tellingNextWave } from '../sale/waves/wave-rules.js';

interface FlashSaleTerms extends SaleTerms {
  intake: 'direct' | 'queued';
}

const intake: Module<FlashSaleTerms, 'flash_sale'> = { editable: ['intake'], copy: ({ intake }) => ({ intake }) };

const confirmedOnPayment: Module = {
  afterMove(book, order) {
    if (order.state === 'paid') confirmOrder(book, order);
  },
};

export const flashSale: SaleKind<FlashSaleTerms, 'flash_sale'> = {
  modules: [...saleModules, intake, confirmedOnPayment, free],
  claimRules: [
    replay,
    buyerLimit,
    without('teamId', 'privateTeam'),
    ...eligibility,
    identitiesGiven,
    unpaidHolds,
    tellingNextWave(schedule()),
    duringWave,
    tellingNextWave(stock),
    expectedPrice,
  ],
  paymentRules: [...anyMoney, lateAfterEnd, lateWithoutRoom],

  plan: ({ id, request }, terms) => planSale(id, request, { ...terms, intake: request.intake ?? 'direct' }),
  limits: limitsOfSale,
  dealOf: presentDeal,
  isQueued: ({ intake }) => intake === 'queued',
  grant: (offer) => placeOrder(offer.book, draftHold(offer)),
};
