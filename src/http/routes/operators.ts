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
import type { Api, Services } from '../services.js';
import { noContent, routesUnder } from './route.js';

const config = { needs: 'admin', logged: true } as const;
const reading = { needs: 'admin' } as const;

export function operatorRoutes(api: Api, { access: { accounts, activity } }: Services): void {
  const route = routesUnder(api, 'Access');

  route('POST', '/v1/operators', {
    operationId: 'inviteOperator',
    summary: 'Make an account, and a one-time link that sets its password',
    config,
    body: newOperator,
    response: { 201: invitedOperator },
    handle: ({ body, actor }) => accounts.invite(body, (actor as Actor).id),
  });

  route('GET', '/v1/operators', {
    operationId: 'listOperators',
    summary: 'List operators',
    config: reading,
    querystring: pageQuery,
    response: { 200: pageOf(operator) },
    handle: ({ query }) => accounts.list(query),
  });

  route('PATCH', '/v1/operators/:id', {
    operationId: 'editOperator',
    summary: "Change an operator's role",
    config,
    body: operatorEdit,
    response: { 200: operator },
    handle: ({ params, body }) => accounts.setRole(params.id, body.role),
  });

  route('DELETE', '/v1/operators/:id', {
    operationId: 'removeOperator',
    summary: 'Remove an operator, and end their sessions',
    config,
    response: noContent,
    handle: ({ params }) => accounts.remove(params.id),
  });

  route('POST', '/v1/operators/:id/links', {
    operationId: 'createLink',
    summary: "Make a one-time link that sets an operator's password",
    config,
    response: { 201: link },
    handle: ({ params, actor }) => accounts.linkFor(params.id, (actor as Actor).id),
  });

  route('GET', '/v1/activity', {
    operationId: 'listActivity',
    summary: 'List who changed what',
    config: reading,
    querystring: activityQuery,
    response: { 200: pageOf(entry) },
    handle: ({ query }) => activity.list(query),
  });
}
