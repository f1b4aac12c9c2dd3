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
    description:
      'A page is shorter than `limit` if its events would list over 20,000 items. If events after the cursor ' +
      'are no longer kept, the answer is `cursor_expired`.',
    querystring: eventQuery,
    response: { 200: eventPage },
    handle: ({ query }) => ledger.feed.read(query),
  });

  route('GET', '/v1/audit', {
    operationId: 'audit',
    summary: 'Recount stock and money from the stored rows',
    description: 'It reads one snapshot, so sales go on meanwhile.',
    querystring: z.strictObject({ campaignId: name.optional() }),
    response: { 200: auditReport },
    handle: ({ query }) => ledger.audit(query.campaignId),
  });

  route('GET', '/v1/nodes', {
    operationId: 'listNodes',
    summary: 'List the running processes, with the health of what each depends on',
    description:
      'Each process writes a heartbeat every 2 seconds. After 6 seconds without one it is no longer `live`, and it stays listed for 10 minutes.',
    response: { 200: pageOf(node) },
    handle: async () => ({ data: await nodes.list(), next: null }),
  });
}
