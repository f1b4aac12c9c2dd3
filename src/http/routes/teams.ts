import { formTeamNow } from '../../kinds/group-buy/form-team.js';
import { noTeam } from '../../kinds/group-buy/team.js';
import { pageOf, pageQuery } from '../../protocol/pages.js';
import { team, teamQuery } from '../../protocol/teams.js';
import { noCampaign } from '../../rules/decide.js';
import { withJsonText } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';
import { maySee } from './visibility.js';

export function teamRoutes(api: Api, services: Services): void {
  const route = routesUnder(api, 'Teams');
  const { ledger, teams } = services;

  route('GET', '/v1/teams', {
    operationId: 'listTeams',
    summary: 'List teams',
    description: 'Includes the teams that are private, full, formed or failed.',
    querystring: teamQuery,
    response: { 200: pageOf(team) },
    handle: ({ query }) => teams.list(query),
  });

  route('GET', '/v1/teams/:id', {
    operationId: 'getTeam',
    summary: 'Read a team',
    description: "Anyone who has a team's id can read it. Only the shop also sees its leader and its orders.",
    config: { access: 'anyone' },
    response: { 200: team },
    handle: async ({ params, isShop }) => (await (isShop ? teams.withOrders : teams.shownToCrowd)(params.id)) ?? noTeam,
  });

  route('POST', '/v1/teams/:id/form', {
    operationId: 'formTeam',
    summary: 'Form an open team now, with those who have paid',
    description:
      'Answers `wrong_state` if no member has paid, or if the team has failed. Seats that are only held expire.',
    config: { needs: 'orders', logged: true },
    response: { 200: team },
    async handle({ params }) {
      const found = await teams.find(params.id);
      return found ? ledger.submit(formTeamNow, found.campaignId, { teamId: found.id }) : noTeam;
    },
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
