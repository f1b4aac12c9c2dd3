import { z } from 'zod';
import { audit } from '../../ledger/audit/audit.js';
import { auditReport } from '../../protocol/audit.js';
import { eventPage, eventQuery } from '../../protocol/events.js';
import { name } from '../../protocol/values.js';
import { answer } from '../answers.js';
import type { Api, Services } from '../services.js';

const tags = ['Operations'];
const config = { access: 'open' } as const;
const health = { tags, response: { 200: z.object({ ok: z.literal(true) }) } };
const healthy = { ok: true } as const;

export function systemRoutes(api: Api, { ledger }: Services): void {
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
    async ({ query }, reply) => answer(reply, await ledger.readEvents(query)),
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
    async ({ query }, reply) => answer(reply, await audit(ledger.store.database, query.campaignId)),
  );

  api.get(
    '/healthz',
    { config, schema: { ...health, operationId: 'isAlive', summary: 'The process is alive' } },
    async () => healthy,
  );

  api.get(
    '/readyz',
    { config, schema: { ...health, operationId: 'isReady', summary: 'The process can take claims' } },
    async () => {
      await ledger.find.ping();
      return healthy;
    },
  );
}
