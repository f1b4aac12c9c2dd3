import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { enter } from '../../kinds/sale/entries/enter.js';
import { type Entry, noEntry } from '../../kinds/sale/entries/entry.js';
import { listEntries, listLines, readLine } from '../../kinds/sale/entries/entry-queries.js';
import { withdrawEntry } from '../../kinds/sale/entries/withdraw-entry.js';
import { claimRequest } from '../../protocol/claims.js';
import { type EntryView, entry, entryQuery, linePage, lineQuery, lines } from '../../protocol/entries.js';
import { limits } from '../../protocol/limits.js';
import { pageOf } from '../../protocol/pages.js';
import { Refusal } from '../../protocol/problems.js';
import { unchanged } from '../../protocol/unchanged.js';
import { opaque } from '../../protocol/values.js';
import { noItem } from '../../rules/campaigns/item.js';
import { noCampaign } from '../../rules/decide.js';
import { keyHeader } from '../requests/request-headers.js';
import type { Api, Services } from '../services.js';
import { type ClaimCall, claimIn, refusalCounter } from './claim-call.js';
import { routesUnder, withId } from './route.js';

const config = { access: 'buyer' } as const;

export function entryRoutes(api: Api, services: Services): void {
  const route = routesUnder(api, 'Entries');
  const { ledger, entries } = services;
  const { database } = ledger;

  const entering = {
    description:
      'Answers 201 with a new entry. A repeat answers 200 with the same entry. An entry has the body of a ' +
      'claim, and must pass the same rules, except for stock. It never goes through queued intake. On a ' +
      'waiting list, it wins at once if units are free and nobody ahead needs them.\n\n' +
      'A buyer may have one waiting entry for each item, and only one entry in a draw. The same holds for ' +
      'each identity. Another entry answers `limit_reached`. A campaign with no waiting list or draw ' +
      'answers `wrong_state`.\n\n' +
      'One line lasts through all waves, and is served while a wave has the item. An entry that is stopped ' +
      "only by a wave's audience or limit keeps its place, and can win later. Like a claim, a late payment " +
      'gets only units that the line does not need.\n\n' +
      'The line closes when the campaign ends or is voided, or when `waitingList` is set to false. A long ' +
      'line takes a while to close, and the sale cannot be reopened until it has closed.',
    config: { ...config, limit: 'claims', onRefused: refusalCounter(services) },
    bodyLimit: limits.buyerBodyBytes,
    headers: keyHeader,
    body: claimRequest.nullish(),
    response: { 200: entry, 201: entry },
    async handle(request: ClaimCall, reply: FastifyReply): Promise<EntryView | Refusal> {
      const claim = claimIn(request, services);
      const outcome = claim instanceof Refusal ? claim : await ledger.submit(enter, request.params.id, claim);
      if (outcome instanceof Refusal) return outcome;
      if (outcome.replayed) return unchanged(outcome.entry);
      reply.code(201);
      return outcome.entry;
    },
  } as const;

  route('POST', '/v1/campaigns/:id/entries', {
    ...entering,
    operationId: 'enter',
    summary: 'Join a waiting list, or enter a draw',
  });

  route('POST', '/v1/campaigns/:id/entries/:pass', {
    ...entering,
    operationId: 'enterWithPass',
    summary: "Enter with the last part of a pass's path",
    params: withId.extend({ pass: z.string() }),
  });

  route('GET', '/v1/entries', {
    operationId: 'listEntries',
    summary: 'List entries; a buyer sees only their own',
    config,
    querystring: entryQuery,
    response: { 200: pageOf(entry) },
    handle({ query, buyerId }) {
      if (buyerId === undefined) return listEntries(database, query);
      return buyerId === (query.buyerId ?? buyerId) ? entries.ofBuyer({ ...query, buyerId }) : { data: [], next: null };
    },
  });

  const readsFor = ({ isShop }: FastifyRequest) => (isShop ? entries.forShop : entries.forCrowd);

  async function findOwn(request: FastifyRequest, id: string): Promise<Entry | undefined> {
    const found = await readsFor(request).find(id);
    return request.isShop || found?.buyerId === request.buyerId ? found : undefined;
  }

  route('GET', '/v1/entries/:id', {
    operationId: 'getEntry',
    summary: 'Read an entry, with its position',
    config,
    response: { 200: entry },
    async handle(request) {
      const found = await findOwn(request, request.params.id);
      return found ? readsFor(request).view(found) : noEntry;
    },
  });

  route('POST', '/v1/entries/:id/withdraw', {
    operationId: 'withdrawEntry',
    summary: 'Leave the line',
    description: 'Only a waiting entry can be withdrawn. A buyer who enters again starts at the back of the line.',
    config,
    bodyLimit: limits.buyerBodyBytes,
    body: z.strictObject({}).nullish(),
    response: { 200: entry },
    async handle(request) {
      const found = await findOwn(request, request.params.id);
      return found ? ledger.submit(withdrawEntry, found.campaignId, { id: found.id }, request.isShop) : noEntry;
    },
  });

  route('GET', '/v1/campaigns/:id/lines', {
    operationId: 'listLines',
    summary: "Count each item's entries, and the demand that is unmet",
    response: { 200: lines },
    handle: async ({ params }) =>
      (await ledger.find.campaign(params.id)) ? { data: await listLines(database, params.id) } : noCampaign,
  });

  route('GET', '/v1/campaigns/:id/lines/:sku', {
    operationId: 'getLine',
    summary: "List an item's line from its front, with those who have left it",
    description: 'To get all the lines as CSV, use `GET /v1/campaigns/{id}/ranking/export`.',
    params: withId.extend({ sku: opaque }),
    querystring: lineQuery,
    response: { 200: linePage },
    async handle({ params: { id, sku }, query }) {
      const campaign = await ledger.find.campaign(id);
      if (!campaign) return noCampaign;
      const hasItem = 'items' in campaign && campaign.items.some((item) => item.sku === sku);
      return hasItem ? readLine(database, { ...query, campaignId: id, sku }) : noItem;
    },
  });
}
