import type { Page } from '../../src/database/page-of-rows.js';
import { createTeamQueries } from '../../src/kinds/group-buy/team-queries.js';
import { listEntries } from '../../src/kinds/sale/entries/entry-queries.js';
import type { Ledger } from '../../src/ledger/ledger.js';
import { listOrders, listPayments, listRefunds } from '../../src/ledger/queries/order-queries.js';
import type { SalesReport } from '../../src/protocol/reports.js';
import { readSales } from '../../src/reports/read-sales.js';
import { compare } from './expectation.js';
import { positionOf } from './model/line.js';
import type { Model } from './model/model.js';
import { type Campaign, isActive } from './model/records.js';
import { assertChargesAddUp } from './model/refunds.js';
import { campaignView, entryView, orderView, refundView, salesView, teamView } from './model/views.js';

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

async function compareRecords({ database }: Ledger, campaign: Campaign): Promise<void> {
  const teamQueries = createTeamQueries(database);
  const { id: campaignId, orders, refunds, teams, teamSize, world } = campaign;
  assertChargesAddUp(campaign);
  compareSets(
    `orders of ${campaignId}`,
    await readAll((page) => listOrders(database, { ...page, campaignId })),
    orders.map((order) => orderView(campaign, order)),
  );
  compareSets(
    `payments of ${campaignId}`,
    await readAll((page) => listPayments(database, { ...page, campaignId })),
    orders.flatMap(({ id: orderId, buyerId, payments }) =>
      payments.map(({ refunds: _, ...payment }) => ({ ...payment, orderId, buyerId })),
    ),
  );
  compareSets(
    `refunds of ${campaignId}`,
    await readAll((page) => listRefunds(database, { ...page, campaignId })),
    refunds.map((refund) => refundView(campaign, refund)),
  );
  compareSets(
    `entries of ${campaignId}`,
    await readAll((page) => listEntries(database, { ...page, campaignId })),
    campaign.entries.map((entry) => ({ ...entryView(campaign, entry), position: positionOf(campaign, entry) })),
  );
  const joinable = teams.filter(
    (team) => team.state === 'open' && world.now < team.expiresAt && team.orders.filter(isActive).length < teamSize,
  );
  compareSets(
    `open teams of ${campaignId}`,
    await readAll((page) => teamQueries.listOpen(campaignId, page)),
    joinable.filter((team) => !team.private).map((team) => teamView(campaign, team)),
  );
  for (const team of teams) {
    const expected = { ...teamView(campaign, team), orders: team.orders.map(({ id }) => ({ id })) };
    compare(`a team of ${campaignId}`, await teamQueries.withOrders(team.id), expected);
  }
}

/** Reads everything back by the API's own queries. Call it after a sweep and a comparison of the feed. */
export async function compareState(ledger: Ledger, model: Model): Promise<void> {
  const campaigns = [...model.campaigns.values()];
  const listed = await readAll((page) => ledger.listCampaigns(page, false));
  compareSets(
    'campaigns',
    listed.map(({ campaign }) => campaign),
    campaigns.map(campaignView),
  );
  for (const campaign of campaigns) await compareRecords(ledger, campaign);
  const report = (await readSales(ledger.database, { by: 'campaign', timeZone: 'UTC' })) as SalesReport;
  const sold = campaigns.sort((one, other) => (one.id < other.id ? -1 : 1)).flatMap(salesView);
  compare('the sales report', report.data, sold);
}

export async function compareAudit(ledger: Ledger): Promise<void> {
  compare('the audit', await ledger.audit(), { ok: true, problems: [] });
}
