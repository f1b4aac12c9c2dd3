import { z } from 'zod';
import { campaign } from '../../protocol/campaigns.js';
import { limits } from '../../protocol/limits.js';
import { Refusal } from '../../protocol/problems.js';
import { newRehearsal, rehearsalPrefix } from '../../protocol/rehearsals.js';
import { sayUnchanged } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';

const config = { needs: 'edit', logged: true } as const;

export function rehearsalRoutes(api: Api, { ledger: { rehearsals, find }, intake }: Services): void {
  const route = routesUnder(api, 'Rehearsals');

  route('POST', '/v1/rehearsals', {
    operationId: 'createRehearsal',
    summary: 'Make a throwaway copy of a campaign',
    description:
      'The copy takes claims like any campaign, so you can drive it with a load tool of your own. ' +
      "It has the campaign's kind, items, full stock, prices, limits and intake. It is live at once, and its holds do not lapse. " +
      "Waves become one wave with all the stock, at the items' own prices, with the limit of the open or the next wave.\n\n" +
      `Its id starts with \`${rehearsalPrefix}\`, and it can be read by that id. ` +
      'It is in no list, export or statistics, nor in the audit of the whole database. Lists that must pass over its orders are slower while it exists. ' +
      'Its events never enter the feed. Paying its orders or settling its shares answers `forbidden`.\n\n' +
      `A worker removes it unless it is renewed within ${limits.rehearsalLeaseSeconds} seconds. Its keys in Redis lapse within an hour.`,
    config,
    body: newRehearsal,
    response: { 201: campaign },
    async handle({ body }) {
      const copy = await rehearsals.open(body.campaignId);
      // An event would fill a real campaign's gate. If this fails, the first claim does.
      if (!(copy instanceof Refusal)) await intake?.notice(copy).catch(() => {});
      return copy;
    },
  });

  route('POST', '/v1/rehearsals/:id/renew', {
    operationId: 'renewRehearsal',
    summary: `Keep a copy for ${limits.rehearsalLeaseSeconds} seconds from now`,
    config: { needs: 'edit' },
    response: { 200: campaign },
    handle: ({ params }) => rehearsals.renew(params.id),
  });

  route('DELETE', '/v1/rehearsals/:id', {
    operationId: 'removeRehearsal',
    summary: 'Remove a copy with its orders',
    config,
    response: { 204: z.undefined().describe('Nothing is left of it.') },
    async handle({ params }, reply) {
      const found = await find.campaign(params.id);
      const refusal = await rehearsals.remove(params.id);
      if (!found && !refusal) sayUnchanged(reply);
      return refusal;
    },
  });
}
