import type { Listing } from '../../database/page-of-rows.js';
import { rehearsalPrefix } from '../../protocol/rehearsals.js';

/** A condition on a column of campaign ids. No index matches it, so it leaves the choice of one as it was. */
export const notRehearsed = (column: string): string =>
  `SUBSTR(${column}, 1, ${rehearsalPrefix.length}) <> '${rehearsalPrefix}'`;

export const ofRealCampaigns = (listing: Listing, column = 'campaign_id'): Listing => ({
  ...listing,
  conditions: [...(listing.conditions ?? []), { sql: notRehearsed(column) }],
});
