// What another user of the same database can put in Onrush's way.

import { statement } from '../../dist/database/statement.js';
import { engine, type FreshDatabase } from '../support/fresh-database.js';
import { openAsOnrush } from '../support/open-database.js';

/** Does `work` while another transaction has the locks of the campaigns. On SQLite it has the whole file's. */
export async function whileLocked<Result>({ url }: FreshDatabase, campaigns, work: () => Promise<Result>) {
  const other = await openAsOnrush({ url }, { readOnly: false });
  const lock = `SELECT id FROM onrush_campaigns WHERE id = ? ${other.dialect.forUpdate}`;
  try {
    return await other.write('maintenance', async ({ run }) => {
      await run(campaigns.map(({ id }) => statement(lock, id)));
      return work();
    });
  } finally {
    await other.close();
  }
}

/** Adds a trigger that fails any such write of a row that meets the condition. Gives the function that removes it. */
export async function refuseWrites(database: FreshDatabase, write: string, table: string, condition = '1 = 1') {
  const trigger = `CREATE TRIGGER refuse BEFORE ${write} ON ${table} FOR EACH ROW`;
  const statements = {
    sqlite: [`${trigger} WHEN ${condition} BEGIN SELECT RAISE(ABORT, 'Refused'); END`],
    postgres: [
      "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'Refused'; END $$",
      `${trigger} WHEN (${condition}) EXECUTE FUNCTION refuse()`,
    ],
    mysql: [`${trigger} IF ${condition} THEN SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'Refused'; END IF`],
  };
  for (const sql of statements[engine]) await database.query(sql);
  return () => database.query(`DROP TRIGGER refuse${engine === 'postgres' ? ` ON ${table}` : ''}`);
}

export const refuseOrdersOf = (database: FreshDatabase, buyerId: string, write: 'INSERT' | 'UPDATE') =>
  refuseWrites(database, write, 'onrush_orders', `NEW.buyer_id = '${buyerId}'`);
