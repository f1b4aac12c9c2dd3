import { readSalt } from '../../dist/database/salt.js';
import { Tickets } from '../../dist/ledger/tickets.js';
import { Signer } from '../../dist/toolkit/signer.js';
import { openAsOnrush } from './open-database.js';
import { queryOnce, withSqlite } from './servers/databases.js';

/** What any process on the database can do: issue a ticket, here of any age, and name its keys and queues. */
export async function secretsOf({ url }: { url: string }) {
  const database = await openAsOnrush({ url }, { readOnly: true, olderToo: true });
  const derive = await readSalt(database).finally(() => database.close());
  const tickets = new Tickets(new Signer(derive('tickets')));
  return {
    namespace: `onrush-${derive('namespace').slice(0, 12)}`,
    sign: ({ id }, buyerId: string, ageSeconds = 0) => tickets.issue(id, buyerId, Date.now() - ageSeconds * 1000),
  };
}

/** Makes a campaign an hour older. A ticket or a pass from before its creation is not its own. */
export async function backdate({ url }: { url: string }, { id }) {
  const sql = `UPDATE onrush_campaigns SET created_at = created_at - 3600000 WHERE id = '${id}'`;
  if (url.startsWith('sqlite:')) withSqlite(url.slice('sqlite:'.length), (file) => file.exec(sql));
  else await queryOnce(url, sql);
}

/** A ticket that the campaign gave so many seconds ago. */
export async function oldTicket(database: { url: string }, campaign, buyerId: string, ageSeconds: number) {
  await backdate(database, campaign);
  return (await secretsOf(database)).sign(campaign, buyerId, ageSeconds);
}
