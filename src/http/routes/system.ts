import { z } from 'zod';
import { auditReport } from '../../protocol/audit.js';
import { eventPage, eventQuery } from '../../protocol/events.js';
import { node } from '../../protocol/nodes.js';
import { pageOf } from '../../protocol/pages.js';
import { name } from '../../protocol/values.js';
import { answer } from '../answers/answers.js';
import type { Api, Services } from '../services.js';

const tags = ['Operations'];

export function systemRoutes(api: Api, { ledger, nodes }: Services): void {
  api.get(
    '/v1/events',
    {
      schema: {
        tags: ['Events'],
        operationId: 'listEvents',
        summary: 'Follow every change, in order and without gaps',
        querystring: eventQuery,
        response: { 200: eventPage },
      },
    },
    async ({ query }, reply) => answer(reply, await ledger.feed.read(query)),
  );

  api.get(
    '/v1/audit',
    {
      schema: {
        tags,
        operationId: 'audit',
        summary: 'Recount stock and money from the stored rows',
        querystring: z.strictObject({ campaignId: name.optional() }),
        response: { 200: auditReport },
      },
    },
    async ({ query }, reply) => answer(reply, await ledger.audit(query.campaignId)),
  );

  api.get(
    '/v1/nodes',
    {
      schema: {
        tags,
        operationId: 'listNodes',
        summary: 'List the running processes, with the health of what each depends on',
        response: { 200: pageOf(node) },
      },
    },
    async () => ({ data: await nodes.list(), next: null }),
  );
}
