import { pageOf, pageQuery } from '../../protocol/pages.js';
import { notFound } from '../../protocol/problems.js';
import { team, teamQuery } from '../../protocol/teams.js';
import { noCampaign } from '../../rules/decide.js';
import { withJsonText } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';
import { maySee } from './visibility.js';

const noTeam = notFound('team');

export function teamRoutes(api: Api, services: Services): void {
  const route = routesUnder(api, 'Teams');
  const { teams } = services;

  route('GET', '/v1/teams', {
    operationId: 'listTeams',
    summary: 'List teams',
    querystring: teamQuery,
    response: { 200: pageOf(team) },
    handle: ({ query }) => teams.list(query),
  });

  route('GET', '/v1/teams/:id', {
    operationId: 'getTeam',
    summary: 'Read a team',
    config: { access: 'anyone' },
    response: { 200: team },
    handle: async ({ params, isShop }) => (await (isShop ? teams.withOrders : teams.shownToCrowd)(params.id)) ?? noTeam,
  });

  route('GET', '/v1/campaigns/:id/teams', {
    operationId: 'listOpenTeams',
    summary: 'List the public teams that have a free seat',
    config: { access: 'buyer' },
    querystring: pageQuery,
    response: { 200: pageOf(team) },
    async handle(request, reply) {
      const { params, query, isShop } = request;
      if (!(await maySee(request, params.id, services))) return noCampaign;
      if (isShop) return teams.listOpen(params.id, query);
      return withJsonText(reply, await teams.listOpenToCrowd(params.id, query));
    },
  });
}
