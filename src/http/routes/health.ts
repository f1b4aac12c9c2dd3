import { z } from 'zod';
import type { Metrics } from '../monitoring/metrics.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';

const config = { access: 'open' } as const;
const health = z.object({ ok: z.literal(true) });
const healthy = { ok: true } as const;

export function healthRoutes(api: Api, { ledger }: Services, metrics: Metrics): void {
  const route = routesUnder(api, 'Operations');

  route('GET', '/healthz', {
    operationId: 'isAlive',
    summary: 'The process is alive',
    config,
    response: { 200: health },
    handle: () => healthy,
  });

  // It only reads. Processes share their database, so failing on a full disk would take them all out of service, and
  // with them the reads that still work.
  route('GET', '/readyz', {
    operationId: 'isReady',
    summary: 'The process can read its database',
    description: 'It depends on no other server. It stays 200 on a full disk, as reads still work.',
    config,
    response: { 200: health },
    async handle() {
      await ledger.findForCrowd.ping();
      return healthy;
    },
  });

  route('GET', '/metrics', {
    operationId: 'getMetrics',
    summary: 'Figures for Prometheus',
    description:
      "Each metric's `# HELP` line says what it means. A figure that a server does not give within half a second is left out.\n\n" +
      'Under `--processes`, one scrape covers all members. Counters, histograms, `onrush_backlog`, CPU and memory are summed. ' +
      'The other `onrush_` gauges take the worst member. Event-loop lag is averaged, except for its minimum and maximum. ' +
      'When a member is replaced, its counts leave the sums, which Prometheus takes for a restart. ' +
      'If a member is stuck for 5 seconds, the scrape gets 503.',
    config: { needs: 'metrics' },
    response: { 200: { description: 'The text format.', content: { 'text/plain': { schema: z.string() } } } },
    async handle(_, reply) {
      const text = await metrics.text();
      reply.header('content-type', 'text/plain; version=0.0.4; charset=utf-8');
      return text;
    },
  });
}
