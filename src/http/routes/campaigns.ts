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
import { opaque } from '../../protocol/values.js';
import { editCampaign } from '../../rules/campaigns/edit-campaign.js';
import { noCampaign } from '../../rules/decide.js';
import { refuse } from '../answers/answers.js';
import { expectedVersionOf, keyHeader, requestKeyOf, versionHeader } from '../requests/request-headers.js';
import type { Api, Services } from '../services.js';
import { withId } from './path-params.js';

const tags = ['Campaigns'];
const config = { needs: 'edit', logged: true } as const;
const revision = { tags, params: withId, headers: versionHeader, response: { 200: campaign } };

function answerCampaign(reply: FastifyReply, result: CampaignView | Refusal, status = 200): CampaignView {
  if (result instanceof Refusal) return refuse(reply, result);
  // The tag follows edits and not sales, so it serves If-Match and must not serve a cache.
  reply.code(status).header('etag', `"${result.version}"`).header('cache-control', 'no-store');
  return result;
}

export function campaignRoutes(api: Api, { ledger }: Services): void {
  api.post(
    '/v1/campaigns',
    {
      config,
      schema: {
        tags,
        operationId: 'createCampaign',
        summary: 'Create a campaign',
        headers: keyHeader,
        body: newCampaign,
        response: { 200: campaign, 201: campaign },
      },
    },
    async (request, reply) => {
      const result = await ledger.createCampaign(request.body, requestKeyOf(request, ''));
      return result instanceof Refusal
        ? refuse(reply, result)
        : answerCampaign(reply, result.campaign, result.replayed ? 200 : 201);
    },
  );

  api.get(
    '/v1/campaigns',
    {
      schema: {
        tags,
        operationId: 'listCampaigns',
        summary: 'List campaigns',
        querystring: campaignQuery,
        response: { 200: pageOf(campaign) },
      },
    },
    async ({ query }) => {
      const { data, next } = await ledger.listCampaigns(query, false);
      return { data: data.map(({ campaign }) => campaign), next };
    },
  );

  api.get(
    '/v1/campaigns/:id',
    {
      schema: {
        tags,
        operationId: 'getCampaign',
        summary: 'Read a campaign',
        params: withId,
        response: { 200: campaign },
      },
    },
    async ({ params }, reply) => answerCampaign(reply, (await ledger.find.campaign(params.id)) ?? noCampaign),
  );

  api.patch(
    '/v1/campaigns/:id',
    {
      config,
      schema: { ...revision, operationId: 'editCampaign', summary: "Change a campaign's settings", body: campaignEdit },
    },
    async (request, reply) => {
      const input = { edit: request.body, expectedVersion: expectedVersionOf(request) };
      return answerCampaign(reply, await ledger.submit(editCampaign, request.params.id, input));
    },
  );

  api.post(
    '/v1/campaigns/:id/items',
    {
      config,
      schema: {
        ...revision,
        operationId: 'addItem',
        summary: 'Add an item',
        body: newItem,
        response: { 201: campaign },
      },
    },
    async (request, reply) => {
      const input = { item: request.body, expectedVersion: expectedVersionOf(request) };
      return answerCampaign(reply, await ledger.submit(addItem, request.params.id, input), 201);
    },
  );

  api.patch(
    '/v1/campaigns/:id/items/:sku',
    {
      config,
      schema: {
        ...revision,
        operationId: 'editItem',
        summary: "Change an item's title or prices",
        params: withId.extend({ sku: opaque }),
        body: itemEdit,
      },
    },
    async (request, reply) => {
      const input = { sku: request.params.sku, edit: request.body, expectedVersion: expectedVersionOf(request) };
      return answerCampaign(reply, await ledger.submit(editItem, request.params.id, input));
    },
  );

  api.post(
    '/v1/campaigns/:id/stock',
    {
      config,
      schema: {
        ...revision,
        operationId: 'changeStock',
        summary: "Add to an item's stock, or take from it",
        headers: versionHeader.extend(keyHeader.shape),
        body: stockChange,
      },
    },
    async (request, reply) => {
      const { id } = request.params;
      const input = { ...request.body, key: requestKeyOf(request, id), expectedVersion: expectedVersionOf(request) };
      return answerCampaign(reply, await ledger.submit(changeStock, id, input));
    },
  );

  api.post(
    '/v1/campaigns/:id/void',
    {
      config,
      schema: {
        ...revision,
        operationId: 'voidCampaign',
        summary: 'End a campaign for good, and cancel its holds',
        body: voidRequest,
      },
    },
    async (request, reply) => {
      const input = { ...request.body, expectedVersion: expectedVersionOf(request) };
      return answerCampaign(reply, await ledger.voidCampaign(request.params.id, input));
    },
  );
}
