import type { Dialect } from '../../database/dialect.js';
import { type Listing, type Page, type PageQuery, readPage, selectPage, toPage } from '../../database/page-of-rows.js';
import { oldestFirst } from '../../database/sortable-ids.js';
import { type TeamQuery, type TeamView, teamState } from '../../protocol/teams.js';
import { teamView } from '../../rules/group-buy/team.js';
import { orderView } from '../../rules/orders/order.js';
import { ofRealCampaigns } from '../rehearsals/not-rehearsed.js';
import type { Store } from '../store.js';
import { teams } from '../tables.js';

export async function readTeamWithOrders({ database, lookups }: Store, id: string): Promise<TeamView | undefined> {
  const [[team], orders] = await database.read([lookups.teams([[id]]), lookups.ordersOfTeams([[id]])]);
  return team && { ...teamView(team), orders: orders.sort(oldestFirst).map(orderView) };
}

/** Each index of teams is paid for by claims, so a campaign's page is merged from a page of each state. */
export async function listTeams({ database }: Store, query: TeamQuery): Promise<Page<TeamView>> {
  const { campaignId, state, order, limit } = query;
  const states = campaignId !== undefined && state === undefined ? teamState.options : [state];
  const narrower = { name: 'by_campaign_state', between: ['state'] };
  const listingOf = (value: string | undefined): Listing =>
    ofRealCampaigns({
      filters: [
        { column: 'campaign_id', value: campaignId, finds: 'many', narrower },
        { column: 'state', value, finds: 'many' },
      ],
    });
  const pages = await database.read(
    states.map((value) => selectPage(database.dialect, teams, query, listingOf(value))),
  );
  const rows = pages.flat().sort(oldestFirst);
  return toPage(order === 'newest' ? rows.reverse() : rows, limit, ({ id }) => id, teamView);
}

/** Public teams that have a free seat and time left. */
export const openTeamListing = ({ clock }: Dialect, campaignId: string): Listing => ({
  filters: [{ column: 'campaign_id', value: campaignId, finds: 'many' }],
  conditions: [{ sql: `listed = 1 AND expires_at > ${clock}` }],
  index: { name: 'by_listing', between: ['listed'] },
});

/** With what only the shop may see. */
export const listOpenTeams = ({ database }: Store, campaignId: string, query: PageQuery): Promise<Page<TeamView>> =>
  readPage(database, teams, query, openTeamListing(database.dialect, campaignId), teamView);
