import { z } from 'zod';
import type { Metrics } from '../monitoring/metrics.js';
import type { Api, Services } from '../services.js';

const tags = ['Operations'];
const config = { access: 'open' } as const;
const health = { tags, response: { 200: z.object({ ok: z.literal(true) }) } };
const healthy = { ok: true } as const;

export function healthRoutes(api: Api, { ledger }: Services, metrics: Metrics): void {
  api.get(
    '/healthz',
    { config, schema: { ...health, operationId: 'isAlive', summary: 'The process is alive' } },
    async () => healthy,
  );

  // It only reads. Processes share their database, so failing on a full disk would take them all out of service, and
  // with them the reads that still work.
  api.get(
    '/readyz',
    { config, schema: { ...health, operationId: 'isReady', summary: 'The process can read its database' } },
    async () => {
      await ledger.findForCrowd.ping();
      return healthy;
    },
  );

  api.get(
    '/metrics',
    {
      config: { needs: 'metrics' },
      schema: {
        tags,
        operationId: 'getMetrics',
        summary: 'Figures for Prometheus',
        response: { 200: { description: 'The text format.', content: { 'text/plain': { schema: z.string() } } } },
      },
    },
    async (_, reply) => {
      const text = await metrics.text();
      reply.header('content-type', 'text/plain; version=0.0.4; charset=utf-8');
      return text;
    },
  );
}
