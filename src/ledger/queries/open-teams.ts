import type { Connections } from '../../database/database.js';
import { type PageQuery, selectPage, toPage } from '../../database/page-of-rows.js';
import { shownTeamView } from '../../rules/group-buy/team.js';
import { sharedPages, widened } from '../../toolkit/shared-pages.js';
import type { Store } from '../store.js';
import { teams } from '../tables.js';
import { openTeamListing } from './team-queries.js';

type Query = PageQuery & { campaignId: string };

/** Gives a page of a campaign's open teams as JSON. Each team is made into text once, for all who share the read. */
export function createOpenTeams(
  { database: { dialect } }: Store,
  connections: Connections,
): (query: Query) => Promise<string> {
  const read = sharedPages(20, async (queries: Query[]) => {
    const pages = await connections.read(
      queries.map((query) => selectPage(dialect, teams, query, openTeamListing(dialect, query.campaignId))),
    );
    return pages.map((rows) => rows.map((team) => ({ id: team.id, json: JSON.stringify(shownTeamView(team)) })));
  });

  return async (query) => {
    const rows = await read(widened(query));
    const { data, next } = toPage(
      rows,
      query.limit,
      ({ id }) => id,
      ({ json }) => json,
    );
    return `{"data":[${data.join()}],"next":${JSON.stringify(next)}}`;
  };
}
