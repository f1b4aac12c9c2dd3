import { campaignStats, statsQuery } from '../../protocol/stats.js';
import { noCampaign } from '../../rules/decide.js';
import { readStats } from '../../stats/read-stats.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';

export function statsRoutes(api: Api, { ledger, entrance }: Services): void {
  const route = routesUnder(api, 'Campaigns');

  route('GET', '/v1/campaigns/:id/stats', {
    operationId: 'getCampaignStats',
    summary: "Read a campaign's totals, and its claims over time",
    description:
      'The figures cover all processes. The call reads no order, so you can poll it each second during a rush. ' +
      '`from` and `to` narrow only `points`, which gives finer steps for a part of a long sale.',
    querystring: statsQuery,
    response: { 200: campaignStats },
    async handle({ params, query }) {
      const found = await readStats(ledger.database, params.id, query);
      if (!found) return noCampaign;
      const { hasRoom, ...stats } = found;
      return { ...stats, waitingRoom: hasRoom ? await entrance.headcount(params.id) : null };
    },
  });
}
