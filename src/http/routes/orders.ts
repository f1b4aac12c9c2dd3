import { z } from 'zod';
import { settleShare } from '../../kinds/red-packet/settle-share.js';
import { listOrders, readOrderWithMoney } from '../../ledger/queries/order-queries.js';
import { limits } from '../../protocol/limits.js';
import { payoutRequest, payRequest, refundRequest } from '../../protocol/money.js';
import { order, orderQuery, orderWithMoney, payAnswer, refundedOrder, ticket } from '../../protocol/orders.js';
import { pageOf } from '../../protocol/pages.js';
import { cancelOrder, refundOrder } from '../../rules/orders/close-order.js';
import { orderView } from '../../rules/orders/order.js';
import { noOrder } from '../../rules/orders/order-operation.js';
import { payOrder } from '../../rules/orders/pay-order.js';
import { answer } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { withOrderId } from './path-params.js';

const tags = ['Orders'];
const oneOrder = { tags, params: withOrderId };
const config = { access: 'buyer' } as const;

export function orderRoutes(api: Api, { ledger, settings }: Services): void {
  api.get(
    '/v1/orders',
    {
      config,
      schema: {
        tags,
        operationId: 'listOrders',
        summary: 'List orders; a buyer sees only their own',
        querystring: orderQuery,
        response: { 200: pageOf(order) },
      },
    },
    async ({ query, buyerId }) => {
      if (buyerId === undefined) return listOrders(ledger.database, query);
      const isOwn = buyerId === (query.buyerId ?? buyerId);
      return isOwn ? ledger.findForCrowd.ordersOfBuyer({ ...query, buyerId }) : { data: [], next: null };
    },
  );

  api.get(
    '/v1/orders/:id',
    {
      config,
      schema: {
        ...oneOrder,
        operationId: 'getOrder',
        summary: 'Read an order or a ticket',
        response: { 200: z.union([orderWithMoney, ticket]) },
      },
    },
    async ({ params, isShop, buyerId }, reply) => {
      const found = isShop
        ? await readOrderWithMoney(ledger.database, params.id)
        : await ledger.findForCrowd.order(params.id).then((row) => row && orderView(row));
      if (!found) return answer(reply, await ledger.readTicket(params.id, buyerId));
      return answer(reply, isShop || found.buyerId === buyerId ? found : noOrder);
    },
  );

  api.post(
    '/v1/orders/:id/pay',
    {
      config: { needs: 'orders' },
      schema: {
        ...oneOrder,
        operationId: 'payOrder',
        summary: 'Record a payment',
        description: 'The money either pays for the order or becomes a refund that is due.',
        body: payRequest,
        response: { 200: payAnswer },
      },
    },
    async ({ params, body }, reply) => {
      const money = { ...body, blockedChannels: settings.current.blockedChannels };
      return answer(reply, await ledger.submitOnOrder(payOrder, params.id, money));
    },
  );

  api.post(
    '/v1/orders/:id/cancel',
    {
      config,
      bodyLimit: limits.buyerBodyBytes,
      schema: {
        ...oneOrder,
        operationId: 'cancelOrder',
        summary: 'Give up a hold or a ticket',
        body: z.strictObject({}).nullish(),
        response: { 200: order },
      },
    },
    async ({ params, buyerId }, reply) =>
      answer(reply, await ledger.submitOnOrder(cancelOrder, params.id, undefined, buyerId)),
  );

  api.post(
    '/v1/orders/:id/refund',
    {
      config: { needs: 'orders' },
      schema: {
        ...oneOrder,
        operationId: 'refundOrder',
        summary: 'Refund a paid order in full',
        body: refundRequest,
        response: { 200: refundedOrder },
      },
    },
    async ({ params, body }, reply) => answer(reply, await ledger.submitOnOrder(refundOrder, params.id, body)),
  );

  api.post(
    '/v1/orders/:id/settle',
    {
      config: { needs: 'orders' },
      schema: {
        ...oneOrder,
        operationId: 'settleOrder',
        summary: "Record that a red packet's share has been paid out",
        body: payoutRequest,
        response: { 200: order },
      },
    },
    async ({ params, body }, reply) => answer(reply, await ledger.submitOnOrder(settleShare, params.id, body)),
  );
}
