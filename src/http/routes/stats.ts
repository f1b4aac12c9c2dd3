import { campaignStats, statsQuery } from '../../protocol/stats.js';
import { noCampaign } from '../../rules/decide.js';
import { readStats } from '../../stats/read-stats.js';
import { refuse } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { withId } from './path-params.js';

export function statsRoutes(api: Api, { ledger, entrance }: Services): void {
  api.get(
    '/v1/campaigns/:id/stats',
    {
      schema: {
        tags: ['Campaigns'],
        operationId: 'getCampaignStats',
        summary: "Read a campaign's totals, and its claims over time",
        params: withId,
        querystring: statsQuery,
        response: { 200: campaignStats },
      },
    },
    async ({ params, query }, reply) => {
      const found = await readStats(ledger.database, params.id, query);
      if (!found) return refuse(reply, noCampaign);
      const { hasRoom, ...stats } = found;
      return { ...stats, waitingRoom: hasRoom ? await entrance.rooms.headcount(params.id) : null };
    },
  );
}
