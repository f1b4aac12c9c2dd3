import { pageOf, pageQuery } from '../../protocol/pages.js';
import { notFound } from '../../protocol/problems.js';
import { team, teamQuery } from '../../protocol/teams.js';
import { noCampaign } from '../../rules/decide.js';
import { answer, refuse, withJsonText } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { withId } from './path-params.js';
import { maySee } from './visibility.js';

const tags = ['Teams'];
const noTeam = notFound('team');

export function teamRoutes(api: Api, services: Services): void {
  const { teams } = services;

  api.get(
    '/v1/teams',
    {
      schema: {
        tags,
        operationId: 'listTeams',
        summary: 'List teams',
        querystring: teamQuery,
        response: { 200: pageOf(team) },
      },
    },
    ({ query }) => teams.list(query),
  );

  api.get(
    '/v1/teams/:id',
    {
      config: { access: 'anyone' },
      schema: { tags, operationId: 'getTeam', summary: 'Read a team', params: withId, response: { 200: team } },
    },
    async ({ params, isShop }, reply) => {
      return answer(reply, (await (isShop ? teams.withOrders : teams.shownToCrowd)(params.id)) ?? noTeam);
    },
  );

  api.get(
    '/v1/campaigns/:id/teams',
    {
      config: { access: 'buyer' },
      schema: {
        tags,
        operationId: 'listOpenTeams',
        summary: 'List the public teams that have a free seat',
        params: withId,
        querystring: pageQuery,
        response: { 200: pageOf(team) },
      },
    },
    async (request, reply) => {
      const { params, query, isShop } = request;
      if (!(await maySee(request, params.id, services))) return refuse(reply, noCampaign);
      if (isShop) return teams.listOpen(params.id, query);
      return withJsonText(reply, await teams.listOpenToCrowd(params.id, query));
    },
  );
}
