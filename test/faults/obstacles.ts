// What another user of the same database can put in Onrush's way.
import { readDatabaseAddress } from '../../dist/app/config/config.js';
import { openDatabase } from '../../dist/database/open-database.js';
import { statement } from '../../dist/database/statement.js';
import { engine, type FreshDatabase } from '../support/fresh-database.js';

/** Does `work` while another transaction has the locks of the campaigns. On SQLite it has the whole file's. */
export async function whileLocked<Result>({ url }: FreshDatabase, campaigns, work: () => Promise<Result>) {
  const other = await openDatabase(readDatabaseAddress({ databaseUrl: url }), { readOnly: false });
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

/** Adds a trigger that fails any such write of the buyer's orders. Gives the function that removes it. */
export async function refuseOrdersOf(database: FreshDatabase, buyerId: string, write: 'INSERT' | 'UPDATE') {
  const trigger = `CREATE TRIGGER refuse BEFORE ${write} ON onrush_orders FOR EACH ROW`;
  const isBuyer = `NEW.buyer_id = '${buyerId}'`;
  const statements = {
    sqlite: [`${trigger} WHEN ${isBuyer} BEGIN SELECT RAISE(ABORT, 'Refused'); END`],
    postgres: [
      "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'Refused'; END $$",
      `${trigger} WHEN (${isBuyer}) EXECUTE FUNCTION refuse()`,
    ],
    mysql: [`${trigger} IF ${isBuyer} THEN SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'Refused'; END IF`],
  };
  for (const sql of statements[engine]) await database.query(sql);
  return () => database.query(`DROP TRIGGER refuse${engine === 'postgres' ? ' ON onrush_orders' : ''}`);
}
