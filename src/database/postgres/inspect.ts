import type { Connections } from '../connections.js';
import type { Inspection } from '../inspection.js';
import type { Statement } from '../statement.js';

const selectInspection: Statement<Inspection> = {
  sql: `SELECT concat_ws(' ', date_part('epoch', pg_postmaster_start_time())::numeric, current_database(), current_schema()),
    current_setting('server_encoding'), current_setting('fsync')`,
  params: [],
  decode: ([place, encoding, fsync]) => ({
    place: place as string,
    // SQL_ASCII keeps whatever bytes it is given.
    unfit:
      encoding === 'UTF8' || encoding === 'SQL_ASCII'
        ? undefined
        : `Its encoding is ${encoding}, which cannot hold all text. Make the database with ENCODING 'UTF8'.`,
    notDurable: fsync === 'on' ? undefined : 'fsync=off',
  }),
};

/** In a writing transaction, which a proxy does not send to a replica. */
export async function inspectPostgres(database: Connections): Promise<Inspection> {
  const [[inspection]] = await database.write('write', ({ run }) => run([selectInspection]));
  return inspection as Inspection;
}
