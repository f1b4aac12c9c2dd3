import { z } from 'zod';
import {
  type Actor,
  activityQuery,
  activity as entry,
  invitedOperator,
  link,
  newOperator,
  operator,
  operatorEdit,
} from '../../protocol/access.js';
import { pageOf, pageQuery } from '../../protocol/pages.js';
import { answer } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { withId } from './path-params.js';

const tags = ['Access'];
const config = { needs: 'admin', logged: true } as const;
const reading = { needs: 'admin' } as const;
const one = { tags, params: withId };

export function operatorRoutes(api: Api, { access: { accounts, activity } }: Services): void {
  api.post(
    '/v1/operators',
    {
      config,
      schema: {
        tags,
        operationId: 'inviteOperator',
        summary: 'Make an account, and a one-time link that sets its password',
        body: newOperator,
        response: { 201: invitedOperator },
      },
    },
    async ({ body, actor }, reply) => answer(reply.code(201), await accounts.invite(body, (actor as Actor).id)),
  );

  api.get(
    '/v1/operators',
    {
      config: reading,
      schema: {
        tags,
        operationId: 'listOperators',
        summary: 'List operators',
        querystring: pageQuery,
        response: { 200: pageOf(operator) },
      },
    },
    ({ query }) => accounts.list(query),
  );

  api.patch(
    '/v1/operators/:id',
    {
      config,
      schema: {
        ...one,
        operationId: 'editOperator',
        summary: "Change an operator's role",
        body: operatorEdit,
        response: { 200: operator },
      },
    },
    async ({ params, body }, reply) => answer(reply, await accounts.setRole(params.id, body.role)),
  );

  api.delete(
    '/v1/operators/:id',
    {
      config,
      schema: {
        ...one,
        operationId: 'removeOperator',
        summary: 'Remove an operator, and end their sessions',
        response: { 204: z.undefined() },
      },
    },
    async ({ params }, reply) => answer(reply.code(204), await accounts.remove(params.id)),
  );

  api.post(
    '/v1/operators/:id/links',
    {
      config,
      schema: {
        ...one,
        operationId: 'createLink',
        summary: "Make a one-time link that sets an operator's password",
        response: { 201: link },
      },
    },
    async ({ params, actor }, reply) => answer(reply.code(201), await accounts.linkFor(params.id, (actor as Actor).id)),
  );

  api.get(
    '/v1/activity',
    {
      config: reading,
      schema: {
        tags,
        operationId: 'listActivity',
        summary: 'List who changed what',
        querystring: activityQuery,
        response: { 200: pageOf(entry) },
      },
    },
    ({ query }) => activity.list(query),
  );
}
