import { pageOf, pageQuery } from '../../protocol/pages.js';
import { Refusal } from '../../protocol/problems.js';
import {
  deliveriesReplayed,
  delivery,
  deliveryQuery,
  newSubscription,
  secretRotation,
  subscription,
  subscriptionEdit,
} from '../../protocol/subscriptions.js';
import { unchangedIf } from '../../protocol/unchanged.js';
import { keyHeader, requestKeyOf } from '../requests/request-headers.js';
import type { Api, Services } from '../services.js';
import { created, noContent, routesUnder } from './route.js';

const config = { logged: true };

export function subscriptionRoutes(api: Api, { subscriptions, failedDeliveries }: Services): void {
  const route = routesUnder(api, 'Events');

  route('POST', '/v1/subscriptions', {
    operationId: 'createSubscription',
    summary: 'Have events sent to a webhook or an exchange, from now on',
    description:
      'One worker process delivers at a time. If it dies, another takes over within seconds. It starts again ' +
      'from the oldest event that was in flight, or up to 1,000 events before it.\n\n' +
      "An AMQP message has the event as its `application/json` body, the event's type as its routing key, and " +
      "the event's id as its message id. Its headers are `type`, `campaign` (the id) and `kind` (the " +
      "campaign's). `kind` may be missing once the campaign is deleted. If the delivering process has no " +
      '`ONRUSH_AMQP_URL`, it logs an error, and AMQP deliveries fail with that reason.',
    config,
    headers: keyHeader,
    body: newSubscription,
    response: { 200: subscription, 201: subscription },
    handle: async (request, reply) =>
      created(reply, await subscriptions.create(request.body, requestKeyOf(request, ''))),
  });

  route('GET', '/v1/subscriptions', {
    operationId: 'listSubscriptions',
    summary: 'List subscriptions',
    config: { needs: 'admin' },
    querystring: pageQuery,
    response: { 200: pageOf(subscription) },
    handle: ({ query }) => subscriptions.list(query),
  });

  route('GET', '/v1/subscriptions/:id', {
    operationId: 'getSubscription',
    summary: 'Read a subscription',
    config: { needs: 'admin' },
    response: { 200: subscription },
    handle: ({ params }) => subscriptions.read(params.id),
  });

  route('PATCH', '/v1/subscriptions/:id', {
    operationId: 'editSubscription',
    summary: 'Change or pause a subscription',
    description:
      'The edit applies to later events and to the backlog. Some events may come again. `transport`, ' +
      '`exchange`, `exchangeType` and `delaySeconds` cannot be changed.',
    config,
    body: subscriptionEdit,
    response: { 200: subscription },
    handle: ({ params, body }) => subscriptions.edit(params.id, body),
  });

  route('DELETE', '/v1/subscriptions/:id', {
    operationId: 'deleteSubscription',
    summary: 'Delete a subscription, with its failed deliveries',
    description: 'Any delayed events that are waiting are deleted too.',
    config,
    response: noContent,
    handle: ({ params }) => subscriptions.delete(params.id),
  });

  route('POST', '/v1/subscriptions/:id/rotate-secret', {
    operationId: 'rotateSecret',
    summary: 'Give a webhook a new secret',
    config,
    body: secretRotation.nullish(),
    response: { 200: subscription },
    handle: ({ params, body }) =>
      subscriptions.rotateSecret(params.id, secretRotation.parse(body ?? {}).overlapSeconds),
  });

  route('POST', '/v1/subscriptions/:id/replay', {
    operationId: 'replayDeliveries',
    summary: "Try all of a subscription's failed deliveries again now",
    config: { needs: 'edit', logged: true },
    response: { 200: deliveriesReplayed },
    async handle({ params }) {
      const found = await subscriptions.read(params.id);
      if (found instanceof Refusal) return found;
      const replayed = await failedDeliveries.replayAll(params.id);
      return unchangedIf(replayed === 0, { replayed, paused: found.paused || undefined });
    },
  });

  route('GET', '/v1/deliveries', {
    operationId: 'listDeliveries',
    summary: "List failed deliveries, each with the receiver's last answer",
    querystring: deliveryQuery,
    response: { 200: pageOf(delivery) },
    handle: ({ query }) => failedDeliveries.list(query),
  });

  route('POST', '/v1/deliveries/:id/replay', {
    operationId: 'replayDelivery',
    summary: 'Try a failed delivery again now, and for three days more',
    config: { needs: 'edit', logged: true },
    response: { 200: delivery },
    handle: ({ params }) => failedDeliveries.replay(params.id),
  });
}
