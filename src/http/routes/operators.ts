import {
  type Actor,
  accessLimits,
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

const ownership =
  'For the last owner this answers `wrong_state`. The links that an owner made end with their ownership.';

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
    description: ownership,
    config,
    body: operatorEdit,
    response: { 200: operator },
    handle: ({ params, body }) => accounts.setRole(params.id, body.role),
  });

  route('DELETE', '/v1/operators/:id', {
    operationId: 'removeOperator',
    summary: 'Remove an operator, and end their sessions',
    description: ownership,
    config,
    response: noContent,
    handle: ({ params }) => accounts.remove(params.id),
  });

  route('POST', '/v1/operators/:id/links', {
    operationId: 'createLink',
    summary: "Make a one-time link that sets an operator's password",
    description: 'It replaces any earlier link of that operator.',
    config,
    response: { 201: link },
    handle: ({ params, actor }) => accounts.linkFor(params.id, (actor as Actor).id),
  });

  route('GET', '/v1/activity', {
    operationId: 'listActivity',
    summary: 'List who changed what',
    description:
      'The log has every successful change by an operator or an `onrush` command. It also has those by a key, ' +
      'except claims, passes and changes to orders and refunds, which the event feed has. ' +
      `A call that changed nothing leaves no entry. Entries are kept for ${accessLimits.activityDays} days.\n\n` +
      'An entry is written after its change and before the answer. ' +
      'If the process or the database fails between the two, the change stands with no entry.',
    config: reading,
    querystring: activityQuery,
    response: { 200: pageOf(entry) },
    handle: ({ query }) => activity.list(query),
  });
}
