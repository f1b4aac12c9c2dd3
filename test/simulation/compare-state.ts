import type { Page } from '../../src/database/page-of-rows.js';
import { audit } from '../../src/ledger/audit/audit.js';
import { listCampaigns } from '../../src/ledger/queries/campaign-queries.js';
import { listOrders, listPayments, listRefunds } from '../../src/ledger/queries/order-queries.js';
import { listOpenTeams, readTeamWithOrders } from '../../src/ledger/queries/team-queries.js';
import type { Store } from '../../src/ledger/store.js';
import { compare } from './expectation.js';
import type { Model } from './model/model.js';
import { type Campaign, isActive } from './model/records.js';
import { campaignView, orderView, refundView, teamView } from './model/views.js';

type PageQuery = { limit: number; order: 'oldest'; after: string | undefined };

async function readAll<Entry>(list: (page: PageQuery) => Promise<Page<Entry>>, after?: string): Promise<Entry[]> {
  const { data, next } = await list({ limit: 40, order: 'oldest', after });
  return next === null ? data : [...data, ...(await readAll(list, next))];
}

function nameOf(record: object | undefined): string {
  const { id, orderId, reference, outcome } = record as Record<string, unknown>;
  // The model does not know the ids of payments.
  return String(outcome ? `${orderId} ${reference}` : id);
}

function compareSets(what: string, actual: object[], expected: object[]): void {
  compare(`the list of ${what}`, actual.map(nameOf).sort(), expected.map(nameOf).sort());
  const byName = new Map(actual.map((record) => [nameOf(record), record]));
  for (const record of expected) compare(`one of the ${what}`, byName.get(nameOf(record)), record);
}

async function compareRecords(store: Store, campaign: Campaign): Promise<void> {
  const { id: campaignId, orders, refunds, teams, teamSize, world } = campaign;
  compareSets(
    `orders of ${campaignId}`,
    await readAll((page) => listOrders(store, { ...page, campaignId })),
    orders.map((order) => orderView(campaign, order)),
  );
  compareSets(
    `payments of ${campaignId}`,
    await readAll((page) => listPayments(store, { ...page, campaignId })),
    orders.flatMap(({ id: orderId, buyerId, payments }) =>
      payments.map(({ refund: _, ...payment }) => ({ ...payment, orderId, buyerId })),
    ),
  );
  compareSets(
    `refunds of ${campaignId}`,
    await readAll((page) => listRefunds(store, { ...page, campaignId })),
    refunds.map((refund) => refundView(campaign, refund)),
  );
  const joinable = teams.filter(
    (team) => team.state === 'open' && world.now < team.expiresAt && team.orders.filter(isActive).length < teamSize,
  );
  compareSets(
    `open teams of ${campaignId}`,
    await readAll((page) => listOpenTeams(store, campaignId, page, true)),
    joinable.filter((team) => !team.private).map((team) => teamView(campaign, team)),
  );
  for (const team of teams) {
    const expected = { ...teamView(campaign, team), orders: team.orders.map(({ id }) => ({ id })) };
    compare(`a team of ${campaignId}`, await readTeamWithOrders(store, team.id), expected);
  }
}

/** Reads everything back by the API's own queries. Call it after a sweep and a comparison of the feed. */
export async function compareState(store: Store, model: Model): Promise<void> {
  const campaigns = [...model.campaigns.values()];
  compareSets('campaigns', await readAll((page) => listCampaigns(store, page)), campaigns.map(campaignView));
  for (const campaign of campaigns) await compareRecords(store, campaign);
}

export async function compareAudit({ database }: Store): Promise<void> {
  compare('the audit', await audit(database), { ok: true, problems: [] });
}
