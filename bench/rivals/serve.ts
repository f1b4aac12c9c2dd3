import Fastify from 'fastify';
import { tuneV8 } from '../../src/app/start/tune-v8.js';
import { createBuyerTokenVerifier } from '../../src/http/callers/buyer-tokens.js';
import { loopback } from '../../test/support/servers/free-port.js';

// What helps Onrush is given to every design.
tuneV8();

export interface Rival {
  createCampaign(id: string, stock: number): Promise<unknown>;
  /** Gives the order, or nothing for a refusal. */
  claim(campaignId: string, buyerId: string): Promise<{ id: string } | undefined> | { id: string };
  /** 201 by default. */
  winStatus?: number;
  /** Resolves once every order that has been answered is stored. */
  drained?(): Promise<void>;
}

export function requiredVariable(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set.`);
  return value;
}

const orderSchema = { type: 'object', properties: { id: { type: 'string' } } };

/** The HTTP side, which all rivals share: Onrush's paths and token check, and nothing else. */
export async function serve(rival: Rival): Promise<void> {
  const verifyToken = createBuyerTokenVerifier(requiredVariable('RIVAL_BUYER_SECRET'));
  const app = Fastify();

  app.get('/readyz', async () => ({}));
  app.get('/drained', async () => {
    await rival.drained?.();
    return {};
  });
  app.post<{ Body: { id: string; items: [{ stock: number }] } }>('/v1/campaigns', async ({ body }, reply) => {
    await rival.createCampaign(body.id, body.items[0].stock);
    return reply.code(201).send({});
  });
  app.post<{ Params: { id: string } }>(
    '/v1/campaigns/:id/claims',
    { schema: { response: { '2xx': orderSchema } } },
    async (request, reply) => {
      const proof = verifyToken(request.headers.authorization?.slice('Bearer '.length) ?? '');
      if (!('buyerId' in proof)) {
        reply.code(401);
        return { code: 'unauthorized' };
      }
      const order = await rival.claim(request.params.id, proof.buyerId);
      reply.code(order ? (rival.winStatus ?? 201) : 409);
      return order ?? { code: 'refused' };
    },
  );

  await app.listen({ host: loopback, port: Number(requiredVariable('RIVAL_PORT')) });
}
