import type { FastifyReply } from 'fastify';
import { addItem, changeStock, editItem } from '../../kinds/sale/edit-items.js';
import {
  campaignEdit,
  itemEdit,
  newCampaign,
  newItem,
  stockChange,
  voidRequest,
} from '../../protocol/campaign-requests.js';
import { type CampaignView, campaign, campaignQuery } from '../../protocol/campaigns.js';
import { pageOf } from '../../protocol/pages.js';
import { Refusal } from '../../protocol/problems.js';
import { unchangedIf } from '../../protocol/unchanged.js';
import { opaque } from '../../protocol/values.js';
import { editCampaign } from '../../rules/campaigns/edit-campaign.js';
import { noCampaign } from '../../rules/decide.js';
import { expectedVersionOf, keyHeader, requestKeyOf, versionHeader } from '../requests/request-headers.js';
import type { Api, Services } from '../services.js';
import { routesUnder, withId } from './route.js';

const config = { needs: 'edit', logged: true } as const;
const revision = { headers: versionHeader, response: { 200: campaign } };

function answerCampaign(reply: FastifyReply, result: CampaignView | Refusal): CampaignView | Refusal {
  if (result instanceof Refusal) return result;
  // The tag follows edits and not sales, so it serves If-Match and must not serve a cache.
  reply.header('etag', `"${result.version}"`).header('cache-control', 'no-store');
  return result;
}

export function campaignRoutes(api: Api, { ledger }: Services): void {
  const route = routesUnder(api, 'Campaigns');

  route('POST', '/v1/campaigns', {
    operationId: 'createCampaign',
    summary: 'Create a campaign',
    config,
    headers: keyHeader,
    body: newCampaign,
    response: { 200: campaign, 201: campaign },
    async handle(request, reply) {
      const result = await ledger.createCampaign(request.body, requestKeyOf(request, ''));
      if (result instanceof Refusal) return result;
      return answerCampaign(reply.code(result.replayed ? 200 : 201), unchangedIf(result.replayed, result.campaign));
    },
  });

  route('GET', '/v1/campaigns', {
    operationId: 'listCampaigns',
    summary: 'List campaigns',
    querystring: campaignQuery,
    response: { 200: pageOf(campaign) },
    async handle({ query }) {
      const { data, next } = await ledger.listCampaigns(query, false);
      return { data: data.map(({ campaign }) => campaign), next };
    },
  });

  route('GET', '/v1/campaigns/:id', {
    operationId: 'getCampaign',
    summary: 'Read a campaign',
    response: { 200: campaign },
    handle: async ({ params }, reply) => answerCampaign(reply, (await ledger.find.campaign(params.id)) ?? noCampaign),
  });

  route('PATCH', '/v1/campaigns/:id', {
    operationId: 'editCampaign',
    summary: "Change a campaign's settings",
    config,
    ...revision,
    body: campaignEdit,
    async handle(request, reply) {
      const input = { edit: request.body, expectedVersion: expectedVersionOf(request) };
      return answerCampaign(reply, await ledger.submit(editCampaign, request.params.id, input));
    },
  });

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
    summary: "Change an item's title or prices",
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
    config,
    ...revision,
    headers: versionHeader.extend(keyHeader.shape),
    body: stockChange,
    async handle(request, reply) {
      const { id } = request.params;
      const input = { ...request.body, key: requestKeyOf(request, id), expectedVersion: expectedVersionOf(request) };
      return answerCampaign(reply, await ledger.submit(changeStock, id, input));
    },
  });

  route('POST', '/v1/campaigns/:id/void', {
    operationId: 'voidCampaign',
    summary: 'End a campaign for good, and cancel its holds',
    config,
    ...revision,
    body: voidRequest,
    async handle(request, reply) {
      const input = { ...request.body, expectedVersion: expectedVersionOf(request) };
      return answerCampaign(reply, await ledger.voidCampaign(request.params.id, input));
    },
  });
}
