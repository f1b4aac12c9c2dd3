import type { Refusal } from '../../protocol/problems.js';
import { prependHook } from '../route-hooks.js';
import type { Api } from '../services.js';

declare module 'fastify' {
  interface FastifyRequest {
    arrivedAtMs: number;
  }
  interface FastifyContextConfig {
    /** Hears of each refusal, also of one that came before the request was read or checked. */
    onRefused?: (request: FastifyRequest, refusal: Refusal) => void;
  }
}

export interface Metrics {
  /** Gives the function that counts the operation's answers. `outcome` is a refusal's code, or else the status. */
  tallyOf(operation: string): (outcome: string | number, elapsedMs: number) => void;
  text(): Promise<string>;
}

/** Counts as the answer is sent, from `arrivedAtMs`. A hook for afterwards would cost each request two listeners. */
export function measureAnswers(api: Api, metrics: Metrics): void {
  api.decorateRequest('arrivedAtMs', 0).decorateRequest('refusal', undefined);
  api.addHook('onRoute', (route) => {
    const operation = route.schema?.operationId;
    if (operation === undefined) return;
    const count = metrics.tallyOf(operation);
    const onRefused = route.config?.onRefused;
    prependHook(route, 'onSend', (request, reply, _, done) => {
      const refusal = request.refusal;
      count(refusal?.code ?? reply.statusCode, performance.now() - request.arrivedAtMs);
      if (refusal) onRefused?.(request, refusal);
      done();
    });
  });
}
