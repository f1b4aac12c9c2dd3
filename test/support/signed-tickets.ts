import { readDatabaseAddress } from '../../dist/app/config/config.js';
import { openDatabase } from '../../dist/database/open-database.js';
import { readSalt } from '../../dist/database/salt.js';
import { Tickets } from '../../dist/ledger/tickets.js';
import { Signer } from '../../dist/toolkit/signer.js';

/** What any process on the database can do: issue a ticket, here of any age, and name its keys and queues. */
export async function secretsOf({ url }: { url: string }) {
  const database = await openDatabase(readDatabaseAddress({ databaseUrl: url }), { readOnly: true, olderToo: true });
  const derive = await readSalt(database).finally(() => database.close());
  const tickets = new Tickets(new Signer(derive('tickets')));
  return {
    namespace: `onrush-${derive('namespace').slice(0, 12)}`,
    sign: ({ id }, buyerId: string, ageSeconds = 0) => tickets.issue(id, buyerId, Date.now() - ageSeconds * 1000),
  };
}
