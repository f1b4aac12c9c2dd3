import type { FastifyReply } from 'fastify';
import { campaignEdit, deletionQuery, newCampaign, voidRequest } from '../../protocol/campaign-requests.js';
import { type CampaignView, campaign, campaignQuery } from '../../protocol/campaigns.js';
import { pageOf } from '../../protocol/pages.js';
import { Refusal } from '../../protocol/problems.js';
import { unchangedIf } from '../../protocol/unchanged.js';
import { editCampaign } from '../../rules/campaigns/edit-campaign.js';
import { noCampaign } from '../../rules/decide.js';
import { expectedVersionOf, keyHeader, requestKeyOf, versionHeader } from '../requests/request-headers.js';
import type { Api, Services } from '../services.js';
import { noContent, routesUnder } from './route.js';

export const config = { needs: 'edit', logged: true } as const;
export const revision = { headers: versionHeader, response: { 200: campaign } };

export function answerCampaign(reply: FastifyReply, result: CampaignView | Refusal): CampaignView | Refusal {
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
    description: 'A page is shorter than `limit` if its campaigns would list over 20,000 items.',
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
    description:
      'Only a draft can change `currency`, `free` and `items`. Once it is published, items have calls of their ' +
      'own. No edit touches what is held or sold: orders keep their price and their time to pay. Moving ' +
      '`endsAt` into the past ends a sale at once. Moving it into the future reopens a sale that has ended.',
    config,
    ...revision,
    body: campaignEdit,
    async handle(request, reply) {
      const input = { edit: request.body, expectedVersion: expectedVersionOf(request) };
      return answerCampaign(reply, await ledger.submit(editCampaign, request.params.id, input));
    },
  });

  route('DELETE', '/v1/campaigns/:id', {
    operationId: 'deleteCampaign',
    summary: 'Delete a campaign, and free its id',
    description:
      'Removes the campaign with its orders, entries, payments and refunds. This cannot be undone, so export ' +
      'what you must keep. Its events stay in the feed.\n\n' +
      'A draft can always be deleted. So can a campaign that has no orders and is not a funded red packet. Any ' +
      'other needs `withOrders=true`. It must then be over, and have no hold, open team, waiting entry, due ' +
      'refund or unsettled share. Otherwise the answer is `wrong_state`, and says what stands in the way.\n\n' +
      'The campaign disappears at once, but the call answers only when its last row is gone. During a sale that ' +
      'can take many minutes. The work goes on if the call times out. No key, ticket or pass of the old ' +
      'campaign works in a new one with the same id.',
    config,
    headers: versionHeader,
    querystring: deletionQuery,
    response: noContent,
    handle: (request) =>
      ledger.deleteCampaign(request.params.id, {
        withOrders: request.query.withOrders === 'true',
        expectedVersion: expectedVersionOf(request),
      }),
  });

  route('POST', '/v1/campaigns/:id/void', {
    operationId: 'voidCampaign',
    summary: 'End a campaign for good, and cancel its holds',
    description:
      'For a mistake, such as a wrong price. With `refundPaid`, a refund falls due for every paid order. Money ' +
      'that arrives later is refunded. You can void with `false` first, and call again with `true`. The call ' +
      'answers when all orders are dealt with. If the process dies first, another finishes the work.',
    config,
    ...revision,
    body: voidRequest,
    async handle(request, reply) {
      const input = { ...request.body, expectedVersion: expectedVersionOf(request) };
      return answerCampaign(reply, await ledger.voidCampaign(request.params.id, input));
    },
  });
}
