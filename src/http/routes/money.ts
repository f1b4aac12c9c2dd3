import { listPayments, listRefunds } from '../../ledger/queries/order-queries.js';
import { payment, paymentQuery, payoutRequest, refund, refundQuery } from '../../protocol/money.js';
import { pageOf } from '../../protocol/pages.js';
import { answer } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { withId } from './path-params.js';

const tags = ['Payments and refunds'];

export function moneyRoutes(api: Api, { ledger }: Services): void {
  api.get(
    '/v1/payments',
    {
      schema: {
        tags,
        operationId: 'listPayments',
        summary: 'List payments',
        querystring: paymentQuery,
        response: { 200: pageOf(payment) },
      },
    },
    ({ query }) => listPayments(ledger.database, query),
  );

  api.get(
    '/v1/refunds',
    {
      schema: {
        tags,
        operationId: 'listRefunds',
        summary: 'List refunds',
        querystring: refundQuery,
        response: { 200: pageOf(refund) },
      },
    },
    ({ query }) => listRefunds(ledger.database, query),
  );

  api.post(
    '/v1/refunds/:id/complete',
    {
      config: { needs: 'orders' },
      schema: {
        tags,
        operationId: 'completeRefund',
        summary: 'Record that a refund has been paid out',
        params: withId,
        body: payoutRequest,
        response: { 200: refund },
      },
    },
    async ({ params, body }, reply) => answer(reply, await ledger.completeRefund(params.id, body.reference)),
  );
}
