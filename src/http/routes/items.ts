import { z } from 'zod';
import { changeStock, setStock } from '../../kinds/sale/change-stock.js';
import { addItem, deleteItem, editItem, editItems } from '../../kinds/sale/edit-items.js';
import { itemEdit, itemEdits, newItem, stockChange, stockTotals } from '../../protocol/campaign-requests.js';
import { campaign, stockAnswer, stockCounts } from '../../protocol/campaigns.js';
import { Refusal } from '../../protocol/problems.js';
import { isUnchanged, unchangedIf } from '../../protocol/unchanged.js';
import { opaque } from '../../protocol/values.js';
import { mayRead } from '../callers/permissions.js';
import { expectedVersionOf, keyHeader, requestKeyOf, versionHeader } from '../requests/request-headers.js';
import type { Api, Services } from '../services.js';
import { answerCampaign, config, revision } from './campaigns.js';
import { noContent, routesUnder, withId } from './route.js';

const ofStock = { ...config, needs: 'stock' } as const;

export function itemRoutes(api: Api, { ledger }: Services): void {
  const route = routesUnder(api, 'Campaigns');

  route('POST', '/v1/campaigns/:id/items', {
    operationId: 'addItem',
    summary: 'Add an item',
    config,
    ...revision,
    body: newItem,
    response: { 201: campaign },
    async handle(request, reply) {
      const input = { item: request.body, expectedVersion: expectedVersionOf(request) };
      return answerCampaign(reply, await ledger.submit(addItem, request.params.id, input));
    },
  });

  route('PATCH', '/v1/campaigns/:id/items/:sku', {
    operationId: 'editItem',
    summary: "Change an item's title, picture, prices or limit",
    config,
    ...revision,
    params: withId.extend({ sku: opaque }),
    body: itemEdit,
    async handle(request, reply) {
      const input = { sku: request.params.sku, edit: request.body, expectedVersion: expectedVersionOf(request) };
      return answerCampaign(reply, await ledger.submit(editItem, request.params.id, input));
    },
  });

  route('POST', '/v1/campaigns/:id/stock', {
    operationId: 'changeStock',
    summary: "Add to an item's stock, or take from it",
    description:
      'Send an `Idempotency-Key`, or a retry changes the stock twice. The key is kept for 30 days after the ' +
      "change or the campaign's end, whichever is later. Stock cannot go below what is held, sold or kept back: " +
      'that answers `stock_in_use`. An API key that may not read campaigns gets only the counts of the items.',
    config: ofStock,
    ...revision,
    headers: versionHeader.extend(keyHeader.shape),
    body: stockChange,
    response: { 200: z.union([campaign, stockCounts]) },
    async handle(request, reply) {
      const { id } = request.params;
      const input = { ...request.body, key: requestKeyOf(request, id), expectedVersion: expectedVersionOf(request) };
      const result = answerCampaign(reply, await ledger.submit(changeStock, id, input));
      return result instanceof Refusal || mayRead(request)
        ? result
        : unchangedIf(isUnchanged(result), stockCounts.parse(result));
    },
  });

  route('PATCH', '/v1/campaigns/:id/items', {
    operationId: 'editItems',
    summary: 'Change many items in one edit',
    config,
    ...revision,
    body: itemEdits,
    async handle(request, reply) {
      const input = { ...request.body, expectedVersion: expectedVersionOf(request) };
      return answerCampaign(reply, await ledger.submit(editItems, request.params.id, input));
    },
  });

  route('DELETE', '/v1/campaigns/:id/items/:sku', {
    operationId: 'deleteItem',
    summary: 'Delete an item that has no orders',
    description:
      'The item must never have had an order or an entry. It must not be the last item, or the only item of a ' +
      'later wave. No open team may need its units. Otherwise the answer is `wrong_state`, and says why.',
    config,
    params: withId.extend({ sku: opaque }),
    headers: versionHeader,
    response: noContent,
    handle: (request) =>
      ledger.submit(deleteItem, request.params.id, {
        sku: request.params.sku,
        expectedVersion: expectedVersionOf(request),
      }),
  });

  route('PUT', '/v1/campaigns/:id/stock', {
    operationId: 'setStock',
    summary: "Set the items' total stocks",
    description:
      'A total includes the units that are held and sold. A total that is too low is raised, and the answer ' +
      'says `adjusted`. The call is safe to repeat, and does not change `version`.',
    config: ofStock,
    headers: versionHeader,
    body: stockTotals,
    response: { 200: stockAnswer },
    handle: (request) =>
      ledger.submit(setStock, request.params.id, { ...request.body, expectedVersion: expectedVersionOf(request) }),
  });
}
