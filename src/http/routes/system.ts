import { z } from 'zod';
import { auditReport } from '../../protocol/audit.js';
import { eventPage, eventQuery } from '../../protocol/events.js';
import { node } from '../../protocol/nodes.js';
import { pageOf } from '../../protocol/pages.js';
import { name } from '../../protocol/values.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';

export function systemRoutes(api: Api, { ledger, nodes }: Services): void {
  const route = routesUnder(api, 'Operations');
  const eventRoute = routesUnder(api, 'Events');

  eventRoute('GET', '/v1/events', {
    operationId: 'listEvents',
    summary: 'Follow every change, in order and without gaps',
    querystring: eventQuery,
    response: { 200: eventPage },
    handle: ({ query }) => ledger.feed.read(query),
  });

  route('GET', '/v1/audit', {
    operationId: 'audit',
    summary: 'Recount stock and money from the stored rows',
    querystring: z.strictObject({ campaignId: name.optional() }),
    response: { 200: auditReport },
    handle: ({ query }) => ledger.audit(query.campaignId),
  });

  route('GET', '/v1/nodes', {
    operationId: 'listNodes',
    summary: 'List the running processes, with the health of what each depends on',
    response: { 200: pageOf(node) },
    handle: async () => ({ data: await nodes.list(), next: null }),
  });
}
