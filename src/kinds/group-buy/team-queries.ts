import type { Database } from '../../database/database.js';
import { type Listing, type Page, type PageQuery, readPage, selectPage, toPage } from '../../database/page-of-rows.js';
import { oldestFirst } from '../../database/sortable-ids.js';
import { findRows, readerById } from '../../ledger/find-rows.js';
import { ofRealCampaigns } from '../../ledger/queries/list-records.js';
import { listingByCampaignAndState } from '../../ledger/queries/order-queries.js';
import { type TeamQuery, type TeamView, teamState } from '../../protocol/teams.js';
import { orders, orderView } from '../../rules/orders/order.js';
import { defineLookup } from '../../rules/records/record-type.js';
import { sharedPages, widened } from '../../toolkit/shared-pages.js';
import { shownTeamView, teamById, teamRecords, teamView } from './team.js';

const ordersOfTeam = defineLookup(orders, { index: 'by_team', by: ['teamId'], rest: ['lapsed'] });

export type TeamQueries = ReturnType<typeof createTeamQueries>;

export function createTeamQueries(database: Database) {
  const { dialect, crowd } = database;
  const readForCrowd = readerById(dialect, crowd, teamById);

  /** Public teams that have a free seat and time left. */
  const openIn = (campaignId: string): Listing => ({
    filters: { campaign_id: campaignId },
    conditions: [{ sql: `listed = 1 AND expires_at > ${dialect.clock}` }],
    index: { lead: 'campaign_id', name: 'by_listing', between: ['listed'] },
  });

  // Each team is made into text once, for all who share the read.
  const readOpenForCrowd = sharedPages(20, async (queries: (PageQuery & { campaignId: string })[]) => {
    const pages = await crowd.read(
      queries.map((query) => selectPage(dialect, teamRecords, query, openIn(query.campaignId))),
    );
    return pages.map((rows) => rows.map((team) => ({ id: team.id, json: JSON.stringify(shownTeamView(team)) })));
  });

  return {
    async withOrders(id: string): Promise<TeamView | undefined> {
      const [[team], seats] = await database.read([
        findRows(dialect, teamById, [[id]]),
        findRows(dialect, ordersOfTeam, [[id]]),
      ]);
      return team && { ...teamView(team), orders: seats.sort(oldestFirst).map(orderView) };
    },

    /** Each index of teams is paid for by claims, so a campaign's page is merged from a page of each state. */
    async list(query: TeamQuery): Promise<Page<TeamView>> {
      const { campaignId, state, order, limit } = query;
      const states = campaignId !== undefined && state === undefined ? teamState.options : [state];
      const listings = states.map((one) => ofRealCampaigns(teamRecords, listingByCampaignAndState(campaignId, one)));
      const pages = await database.read(listings.map((listing) => selectPage(dialect, teamRecords, query, listing)));
      const rows = pages.flat().sort(oldestFirst);
      return toPage(order === 'newest' ? rows.reverse() : rows, limit, ({ id }) => id, teamView);
    },

    find: readerById(dialect, database, teamById),

    listOpen: (campaignId: string, query: PageQuery): Promise<Page<TeamView>> =>
      readPage(database, teamRecords, query, openIn(campaignId), teamView),

    shownToCrowd: (id: string): Promise<TeamView | undefined> =>
      readForCrowd(id).then((team) => team && shownTeamView(team)),

    /** Gives the page as JSON. */
    async listOpenToCrowd(campaignId: string, query: PageQuery): Promise<string> {
      const rows = await readOpenForCrowd(widened({ ...query, campaignId }));
      const { data, next } = toPage(
        rows,
        query.limit,
        ({ id }) => id,
        ({ json }) => json,
      );
      return `{"data":[${data.join()}],"next":${JSON.stringify(next)}}`;
    },
  };
}
