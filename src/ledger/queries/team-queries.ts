import type { Page, PageQuery } from '../../database/page-of-rows.js';
import { type Listing, readPage } from '../../database/page-of-rows.js';
import type { TeamQuery, TeamView } from '../../protocol/teams.js';
import { shownTeamView, teamView } from '../../rules/group-buy/team.js';
import { orderView } from '../../rules/orders/order.js';
import type { Store } from '../store.js';
import { teams } from '../tables.js';

export async function readTeamWithOrders({ database, lookups }: Store, id: string): Promise<TeamView | undefined> {
  const [[team], orders] = await database.read([lookups.teams([[id]]), lookups.ordersOfTeams([[id]])]);
  return (
    team && { ...teamView(team), orders: orders.sort((one, other) => (one.id < other.id ? -1 : 1)).map(orderView) }
  );
}

export function listTeams({ database }: Store, query: TeamQuery): Promise<Page<TeamView>> {
  const listing: Listing = {
    filters: [
      { column: 'campaign_id', value: query.campaignId, finds: 'many' },
      { column: 'state', value: query.state, finds: 'many' },
    ],
  };
  return readPage(database, teams, query, listing, teamView);
}

/** Public teams that have a free seat and time left. */
export function listOpenTeams(
  { database }: Store,
  campaignId: string,
  query: PageQuery,
  forShop: boolean,
): Promise<Page<TeamView>> {
  const listing: Listing = {
    filters: [{ column: 'campaign_id', value: campaignId, finds: 'many' }],
    conditions: [{ sql: `listed = 1 AND expires_at > ${database.dialect.clock}` }],
    between: 'listed',
  };
  return readPage(database, teams, query, listing, forShop ? teamView : shownTeamView);
}
