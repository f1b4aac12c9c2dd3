import { z } from 'zod';
import { replayAnswer } from '../../protocol/dead-letters.js';
import { pageOf, pageQuery } from '../../protocol/pages.js';
import { Refusal } from '../../protocol/problems.js';
import {
  delivery,
  deliveryQuery,
  newSubscription,
  secretRotation,
  subscription,
  subscriptionEdit,
} from '../../protocol/subscriptions.js';
import { answer, refuse } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { withId } from './path-params.js';

const tags = ['Events'];
const config = { logged: true };
const one = { tags, params: withId, response: { 200: subscription } };

export function subscriptionRoutes(api: Api, { subscriptions, failedDeliveries }: Services): void {
  api.post(
    '/v1/subscriptions',
    {
      config,
      schema: {
        tags,
        operationId: 'createSubscription',
        summary: 'Have events sent to a webhook or an exchange, from now on',
        body: newSubscription,
        response: { 201: subscription },
      },
    },
    async ({ body }, reply) => answer(reply.code(201), await subscriptions.create(body)),
  );

  api.get(
    '/v1/subscriptions',
    {
      config: { needs: 'admin' },
      schema: {
        tags,
        operationId: 'listSubscriptions',
        summary: 'List subscriptions',
        querystring: pageQuery,
        response: { 200: pageOf(subscription) },
      },
    },
    ({ query }) => subscriptions.list(query),
  );

  api.get(
    '/v1/subscriptions/:id',
    { config: { needs: 'admin' }, schema: { ...one, operationId: 'getSubscription', summary: 'Read a subscription' } },
    async ({ params }, reply) => answer(reply, await subscriptions.read(params.id)),
  );

  api.patch(
    '/v1/subscriptions/:id',
    {
      config,
      schema: {
        ...one,
        operationId: 'editSubscription',
        summary: 'Change or pause a subscription',
        body: subscriptionEdit,
      },
    },
    async ({ params, body }, reply) => answer(reply, await subscriptions.edit(params.id, body)),
  );

  api.delete(
    '/v1/subscriptions/:id',
    {
      config,
      schema: {
        ...one,
        operationId: 'deleteSubscription',
        summary: 'Delete a subscription, with its failed deliveries',
        response: { 204: z.undefined() },
      },
    },
    async ({ params }, reply) => answer(reply.code(204), await subscriptions.delete(params.id)),
  );

  api.post(
    '/v1/subscriptions/:id/rotate-secret',
    {
      config,
      schema: {
        ...one,
        operationId: 'rotateSecret',
        summary: 'Give a webhook a new secret',
        body: secretRotation.nullish(),
      },
    },
    async ({ params, body }, reply) =>
      answer(reply, await subscriptions.rotateSecret(params.id, secretRotation.parse(body ?? {}).overlapSeconds)),
  );

  api.post(
    '/v1/subscriptions/:id/replay',
    {
      config: { needs: 'edit', logged: true },
      schema: {
        ...one,
        operationId: 'replayDeliveries',
        summary: "Try all of a subscription's failed deliveries again now",
        response: { 200: replayAnswer },
      },
    },
    async ({ params }, reply) => {
      const found = await subscriptions.read(params.id);
      return found instanceof Refusal
        ? refuse(reply, found)
        : { replayed: await failedDeliveries.replayAll(params.id) };
    },
  );

  api.get(
    '/v1/deliveries',
    {
      schema: {
        tags,
        operationId: 'listDeliveries',
        summary: "List failed deliveries, each with the receiver's last answer",
        querystring: deliveryQuery,
        response: { 200: pageOf(delivery) },
      },
    },
    ({ query }) => failedDeliveries.list(query),
  );

  api.post(
    '/v1/deliveries/:id/replay',
    {
      config: { needs: 'edit', logged: true },
      schema: {
        ...one,
        operationId: 'replayDelivery',
        summary: 'Try a failed delivery again now, and for three days more',
        response: { 200: delivery },
      },
    },
    async ({ params }, reply) => answer(reply, await failedDeliveries.replay(params.id)),
  );
}
