import type { FastifyRequest } from 'fastify';
import { createDrawPages, readDraw } from '../../kinds/draw/draw-queries.js';
import { givePublicValue, wrongDrawState } from '../../kinds/draw/draw-steps.js';
import {
  type DrawView,
  draw,
  drawnIds,
  drawPageQuery,
  drawRequest,
  ranking,
  rankingQuery,
} from '../../protocol/entries.js';
import { Refusal } from '../../protocol/problems.js';
import { unchangedIf } from '../../protocol/unchanged.js';
import { noItem } from '../../rules/campaigns/item.js';
import { skuNeeded } from '../../rules/claims/claim-rules.js';
import { noCampaign } from '../../rules/decide.js';
import { withJsonText } from '../answers/answers.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';
import { maySee } from './visibility.js';

const config = { access: 'anyone' } as const;

export function drawRoutes(api: Api, services: Services): void {
  const route = routesUnder(api, 'Draws');
  const { ledger } = services;
  const pages = createDrawPages(ledger.database);

  const find = async (request: FastifyRequest, id: string): Promise<DrawView | Refusal> =>
    request.isShop || (await maySee(request, id, services))
      ? ledger.submit(readDraw, id, undefined, request.isShop)
      : noCampaign;

  route('GET', '/v1/campaigns/:id/draw', {
    operationId: 'getDraw',
    summary: 'Read what is needed to repeat a draw',
    description:
      'A process with the role `all` or `worker` makes the draw after `drawAt`. If it dies, another process ' +
      'finishes the same draw. A draw that is ended or voided before its seed is shown is never made. A ' +
      'draw cannot be reopened or rehearsed.',
    config,
    response: { 200: draw },
    handle: (request) => find(request, request.params.id),
  });

  route('POST', '/v1/campaigns/:id/draw', {
    operationId: 'makeDraw',
    summary: 'Give the public value that a draw waits for',
    description: 'A draw with a `publicSource` stays `closed` after `drawAt` until you make this call.',
    config: { needs: 'edit', logged: true },
    body: drawRequest,
    response: { 200: draw },
    async handle(request) {
      const isNew = await ledger.submit(givePublicValue, request.params.id, request.body);
      const view = isNew instanceof Refusal ? isNew : await find(request, request.params.id);
      return view instanceof Refusal ? view : unchangedIf(!isNew, view);
    },
  });

  route('GET', '/v1/campaigns/:id/draw/entries', {
    operationId: 'listDrawEntries',
    summary: 'List the ids of the entries that take part, sorted',
    description:
      'Answers `wrong_state` until the entries have closed. Entries that were withdrawn before `drawAt` are ' +
      'left out.',
    config,
    querystring: drawPageQuery,
    response: { 200: drawnIds },
    async handle(request, reply) {
      const found = await find(request, request.params.id);
      if (found instanceof Refusal) return found;
      if (found.entriesHash === null) return wrongDrawState(found, 'The entries have not closed.');
      return withJsonText(reply, await pages.ids({ ...request.query, campaignId: found.campaignId }));
    },
  });

  route('GET', '/v1/campaigns/:id/draw/ranking', {
    operationId: 'listDrawRanking',
    summary: "List one item's entries in the order in which they are served",
    description: 'Answers `wrong_state` until the draw is `drawn`.',
    config,
    querystring: rankingQuery,
    response: { 200: ranking },
    async handle(request, reply) {
      const found = await find(request, request.params.id);
      if (found instanceof Refusal) return found;
      if (found.state !== 'drawn') return wrongDrawState(found, 'The ranking has not been stored yet.');
      const { campaignId, skus } = found;
      const { sku = skus.length === 1 ? skus[0] : undefined, limit, after } = request.query;
      if (sku === undefined) return skuNeeded;
      return skus.includes(sku) ? withJsonText(reply, await pages.ranking({ campaignId, sku, limit, after })) : noItem;
    },
  });
}
