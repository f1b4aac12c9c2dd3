import { z } from 'zod';
import { cancelHolds } from '../../buyers/cancel-holds.js';
import { readBuyer } from '../../buyers/read-buyer.js';
import { block, blockAnswer, blockRequest, buyer, erasure } from '../../protocol/buyers.js';
import { pageOf, pageQuery } from '../../protocol/pages.js';
import { isUnchanged, unchangedIf } from '../../protocol/unchanged.js';
import { opaque } from '../../protocol/values.js';
import { sayUnchanged } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { noContent, routesUnder } from './route.js';

const params = z.object({ id: opaque });
const config = { needs: 'orders', logged: true } as const;

export function buyerRoutes(api: Api, { ledger, blocks, erasures }: Services): void {
  const route = routesUnder(api, 'Buyers');

  route('GET', '/v1/buyers/:id', {
    operationId: 'getBuyer',
    summary: 'Read all that is stored about a buyer',
    description: 'The answer covers all campaigns. An unknown buyer has empty lists.',
    params,
    response: { 200: buyer },
    handle: async ({ params: { id } }) => ({ ...(await readBuyer(ledger.database, id)), block: await blocks.of(id) }),
  });

  route('POST', '/v1/buyers/:id/erase', {
    operationId: 'eraseBuyer',
    summary: 'Erase a buyer',
    description:
      'This cannot be undone, and no event announces it.\n\n' +
      "The buyer's orders, payments, refunds and entries stay, as do the teams that they led and the red " +
      'packets that they sent. All get one random buyer id, such as `erased-3f9c…`. Sums, reports and the audit ' +
      'do not change. Events, failed deliveries and the activity log are changed in the same way, so a ' +
      "subscription that is behind gets the random id. The erasure itself is logged without the buyer's id.\n\n" +
      "These are deleted: `metadata`, identities, refund notes, the keys of the buyer's claims, their block, " +
      'their places in audiences and waiting rooms, their claims in dead letters, and what Redis holds about ' +
      'them. After a second, no process answers with their data from memory. Payment references stay, so that a ' +
      'repeated payment is still recognised.\n\n' +
      "An order that began as a ticket has the buyer's id inside its own id. It gets a new id that ends in " +
      "`.erased`. The shop's calls with the old id still reach it.\n\n" +
      'The answer is 409 `wrong_state` while the buyer has an order, an entry or a red packet in a campaign ' +
      'that is not over. The same goes for an unpaid order, a seat in an open team, a refund that is due and a ' +
      'share that is not paid out. `campaignIds` names the campaigns.\n\n' +
      'A claim that is made during the erasure, or was still in the queue, is stored as usual. If money becomes ' +
      'due to the buyer meanwhile, that campaign is left as it is, and the answer is 409.\n\n' +
      'During a sale this can take minutes, as it searches every event. Repeat the call after a time-out or a ' +
      '503. If the process dies, another finishes the work. If Redis or RabbitMQ is down, the database is ' +
      'erased at once, and that server is erased when it is back.',
    config: { needs: 'edit', logged: true, hidesId: true },
    params,
    response: { 200: erasure },
    handle: ({ params: { id } }) => erasures.erase(id),
  });

  route('PUT', '/v1/buyers/:id/block', {
    operationId: 'blockBuyer',
    summary: "Refuse a buyer's claims in every campaign",
    description:
      "Within a second, on every process, the buyer's claims and entries get 403 `not_eligible`. The buyer is " +
      'not told about the block. Their paid orders stay, and a repeat of an earlier win still gets its order.',
    config,
    params,
    body: blockRequest.nullish(),
    response: { 200: blockAnswer },
    async handle({ params: { id }, body }) {
      const stored = await blocks.put(id, body?.reason);
      // Or else another process could let the buyer win again what has just been cancelled.
      if (body?.cancelHolds) await blocks.untilInForce(stored);
      const cancelledOrderIds = body?.cancelHolds ? await cancelHolds(ledger, id) : [];
      return unchangedIf(isUnchanged(stored) && cancelledOrderIds.length === 0, { ...stored, cancelledOrderIds });
    },
  });

  route('DELETE', '/v1/buyers/:id/block', {
    operationId: 'unblockBuyer',
    summary: "Lift a buyer's block",
    config,
    params,
    response: noContent,
    async handle({ params: { id } }, reply) {
      if (!(await blocks.lift(id))) sayUnchanged(reply);
      return undefined;
    },
  });

  route('GET', '/v1/blocks', {
    operationId: 'listBlocks',
    summary: 'List the blocked buyers',
    querystring: pageQuery,
    response: { 200: pageOf(block) },
    handle: ({ query }) => blocks.list(query),
  });
}
