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
    config: { needs: 'metrics' },
    response: { 200: { description: 'The text format.', content: { 'text/plain': { schema: z.string() } } } },
    async handle(_, reply) {
      const text = await metrics.text();
      reply.header('content-type', 'text/plain; version=0.0.4; charset=utf-8');
      return text;
    },
  });
}
