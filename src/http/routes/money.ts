import { listPayments, listRefunds } from '../../ledger/queries/order-queries.js';
import { payment, paymentQuery, payoutRequest, refund, refundQuery } from '../../protocol/money.js';
import { pageOf } from '../../protocol/pages.js';
import { noRefund } from '../../rules/orders/complete-refund.js';
import { refundView } from '../../rules/orders/refund.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';

export function moneyRoutes(api: Api, { ledger }: Services): void {
  const route = routesUnder(api, 'Payments and refunds');

  route('GET', '/v1/payments', {
    operationId: 'listPayments',
    summary: 'List payments',
    description: "`from` and `to` go by the time of the report. `paidFrom` and `paidTo` go by the provider's time.",
    querystring: paymentQuery,
    response: { 200: pageOf(payment) },
    handle: ({ query }) => listPayments(ledger.database, query),
  });

  route('GET', '/v1/refunds', {
    operationId: 'listRefunds',
    summary: 'List refunds',
    querystring: refundQuery,
    response: { 200: pageOf(refund) },
    handle: ({ query }) => listRefunds(ledger.database, query),
  });

  route('GET', '/v1/refunds/:id', {
    operationId: 'getRefund',
    summary: 'Read a refund',
    response: { 200: refund },
    async handle({ params }) {
      const found = await ledger.find.refund(params.id);
      return found ? refundView(found) : noRefund;
    },
  });

  route('POST', '/v1/refunds/:id/complete', {
    operationId: 'completeRefund',
    summary: 'Record that a refund has been paid out',
    config: { needs: 'orders' },
    body: payoutRequest,
    response: { 200: refund },
    handle: ({ params, body }) => ledger.completeRefund(params.id, body.reference),
  });
}
