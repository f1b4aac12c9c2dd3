import { z } from 'zod';
import { campaign } from '../../protocol/campaigns.js';
import { limits } from '../../protocol/limits.js';
import { Refusal } from '../../protocol/problems.js';
import { newRehearsal } from '../../protocol/rehearsals.js';
import { answer } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { withId } from './path-params.js';

const tags = ['Rehearsals'];
const config = { needs: 'edit', logged: true } as const;

export function rehearsalRoutes(api: Api, { ledger: { rehearsals }, intake }: Services): void {
  api.post(
    '/v1/rehearsals',
    {
      config,
      schema: {
        tags,
        operationId: 'createRehearsal',
        summary: 'Make a throwaway copy of a campaign',
        description: `It takes claims like any campaign, but is in no list, writes no events and takes no money. It is removed unless it is renewed within ${limits.rehearsalLeaseSeconds} seconds.`,
        body: newRehearsal,
        response: { 201: campaign },
      },
    },
    async ({ body }, reply) => {
      const copy = await rehearsals.open(body.campaignId);
      // An event would fill a real campaign's gate. If this fails, the first claim does.
      if (!(copy instanceof Refusal)) await intake?.notice(copy).catch(() => {});
      return answer(reply.code(201), copy);
    },
  );

  api.post(
    '/v1/rehearsals/:id/renew',
    {
      config: { needs: 'edit' },
      schema: {
        tags,
        operationId: 'renewRehearsal',
        summary: `Keep a copy for ${limits.rehearsalLeaseSeconds} seconds from now`,
        params: withId,
        response: { 200: campaign },
      },
    },
    async ({ params }, reply) => answer(reply, await rehearsals.renew(params.id)),
  );

  api.delete(
    '/v1/rehearsals/:id',
    {
      config,
      schema: {
        tags,
        operationId: 'removeRehearsal',
        summary: 'Remove a copy with its orders',
        params: withId,
        response: { 204: z.undefined().describe('Nothing is left of it.') },
      },
    },
    async ({ params }, reply) => answer(reply.code(204), await rehearsals.remove(params.id)),
  );
}
