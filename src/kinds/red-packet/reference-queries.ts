import type { Database } from '../../database/database.js';
import type { PageQuery } from '../../database/page-of-rows.js';
import { listRecords } from '../../ledger/queries/list-records.js';
import { references } from './reference.js';

export const listReferences = (database: Database, page: PageQuery, reference: string) =>
  listRecords(database, references, page, { filters: { reference }, index: { lead: 'reference' } }, (row) => row);
