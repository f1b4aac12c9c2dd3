import { z } from 'zod';
import { settleShare } from '../../kinds/red-packet/settle-share.js';
import { listOrders, presentIdOf, readOrdersWithMoney } from '../../ledger/queries/order-queries.js';
import { limits } from '../../protocol/limits.js';
import { payoutRequest, payRequest, refundRequest } from '../../protocol/money.js';
import { order, orderQuery, orderWithMoney, payAnswer, refundedOrder, ticket } from '../../protocol/orders.js';
import { pageOf } from '../../protocol/pages.js';
import { orderId } from '../../protocol/values.js';
import { cancelOrder } from '../../rules/orders/close-order.js';
import { orderView } from '../../rules/orders/order.js';
import { noOrder } from '../../rules/orders/order-operation.js';
import { payOrder } from '../../rules/orders/pay-order.js';
import { refundOrder } from '../../rules/orders/refund-order.js';
import { fingerprint } from '../../toolkit/fingerprint.js';
import { keyHeader, requestKeyOf } from '../requests/request-headers.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';

const withOrderId = z.object({ id: orderId });
const config = { access: 'buyer' } as const;

export function orderRoutes(api: Api, { ledger, settings }: Services): void {
  const route = routesUnder(api, 'Orders');

  route('GET', '/v1/orders', {
    operationId: 'listOrders',
    summary: 'List orders; a buyer sees only their own',
    description:
      'The filter `sku` reads through all orders of the campaigns that have the item. So a rare item in a very ' +
      'large sale is slow to list.',
    config,
    querystring: orderQuery,
    response: { 200: pageOf(order) },
    handle({ query, buyerId }) {
      if (buyerId === undefined) return listOrders(ledger.database, query);
      const isOwn = buyerId === (query.buyerId ?? buyerId);
      return isOwn ? ledger.findForCrowd.ordersOfBuyer({ ...query, buyerId }) : { data: [], next: null };
    },
  });

  route('GET', '/v1/orders/:id', {
    operationId: 'getOrder',
    summary: 'Read an order or a ticket',
    description: "A buyer gets `not_found` for another buyer's order.",
    config,
    params: withOrderId,
    response: { 200: z.union([orderWithMoney, ticket]) },
    async handle({ params, isShop, buyerId }) {
      const found = isShop
        ? (await readOrdersWithMoney(ledger.database, [await presentIdOf(ledger.database, params.id)]))[0]
        : await ledger.findForCrowd.order(params.id).then((row) => row && orderView(row));
      if (!found) return ledger.readTicket(params.id, buyerId);
      return isShop || found.buyerId === buyerId ? found : noOrder;
    },
  });

  route('POST', '/v1/orders/:id/pay', {
    operationId: 'payOrder',
    summary: 'Record a payment',
    description:
      'The money either pays for the order or becomes a refund that is due. No refund of 0 falls due: if a ' +
      'payment that charged 0 cannot pay for its order, its `outcome` is `refund_due`, with no `refund`.\n\n' +
      'A repeat with the same `reference` is safe. It must give the same `charged`, or it answers ' +
      "`amount_mismatch` and changes nothing. The first report's `metadata`, `channel` and `paidAt` stay.",
    config: { needs: 'orders' },
    params: withOrderId,
    body: payRequest,
    response: { 200: payAnswer },
    handle({ params, body }) {
      const money = { ...body, blockedChannels: settings.current.blockedChannels };
      return ledger.submitOnOrder(payOrder, params.id, money);
    },
  });

  route('POST', '/v1/orders/:id/cancel', {
    operationId: 'cancelOrder',
    summary: 'Give up a hold or a ticket',
    description:
      "The units go back on sale, and no longer count towards the buyer's limits. A hold that has already " +
      'expired answers `wrong_state`.',
    config,
    bodyLimit: limits.buyerBodyBytes,
    params: withOrderId,
    body: z.strictObject({}).nullish(),
    response: { 200: order },
    handle: ({ params, buyerId }) => ledger.submitOnOrder(cancelOrder, params.id, undefined, buyerId),
  });

  route('POST', '/v1/orders/:id/refund', {
    operationId: 'refundOrder',
    summary: 'Refund a paid order, or a part of it',
    description:
      'Without `quantity` and `amount`, it refunds all the units and money that are left. With either, it is ' +
      'partial and needs an `Idempotency-Key`. Each order has its own keys, and they last as long as the order. ' +
      'Too much money or too many units answer `refund_too_large`, whose `amount` is the money that is left.\n\n' +
      'The order stays `paid` until its last unit is refunded, and a buyer keeps their seat in a team until ' +
      "then. Refunded units no longer count towards the buyer's limits. Revenue falls by the money returned.\n\n" +
      'It fires `order.partly_refunded`, or `order.refunded` for the last unit. Then it fires `refund.due`, if ' +
      'money goes back. A later void, or a failed team, refunds the units and money that are left.',
    config: { needs: 'orders' },
    params: withOrderId,
    headers: keyHeader,
    body: refundRequest,
    response: { 200: refundedOrder },
    handle(request) {
      const { params, body } = request;
      const given = requestKeyOf(request, params.id);
      const key = given && { idempotencyKey: fingerprint([given.idempotencyKey]), fingerprint: given.fingerprint };
      return ledger.submitOnOrder(refundOrder, params.id, { ...body, key });
    },
  });

  route('POST', '/v1/orders/:id/settle', {
    operationId: 'settleOrder',
    summary: "Record that a red packet's share has been paid out",
    config: { needs: 'orders' },
    params: withOrderId,
    body: payoutRequest,
    response: { 200: order },
    handle: ({ params, body }) => ledger.submitOnOrder(settleShare, params.id, body),
  });
}
