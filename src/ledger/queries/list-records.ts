import type { Database } from '../../database/database.js';
import { type Listing, type Page, type PageQuery, readPage } from '../../database/page-of-rows.js';
import type { RecordType } from '../../rules/records/record-type.js';
import { notRehearsed } from '../rehearsals/set-apart.js';

export const ofRealCampaigns = <Row>(type: RecordType<Row>, listing: Listing): Listing => ({
  ...listing,
  conditions: [...(listing.conditions ?? []), { sql: notRehearsed(type.columnOf(type.campaign)) }],
});

/** A page of any list across campaigns. */
export const listRecords = <Row extends { id: string }, View>(
  database: Database,
  type: RecordType<Row>,
  page: PageQuery,
  listing: Listing,
  view: (row: Row) => View,
): Promise<Page<View>> => readPage(database, type, page, ofRealCampaigns(type, listing), view);
