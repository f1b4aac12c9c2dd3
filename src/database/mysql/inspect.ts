import type { Connections } from '../connections.js';
import type { Inspection } from '../inspection.js';
import type { Statement } from '../statement.js';
import { selectText } from '../table.js';

const names = [
  'version',
  'log_bin',
  'binlog_format',
  'max_allowed_packet',
  'sync_binlog',
  'innodb_flush_log_at_trx_commit',
] as const;

type Variables = Partial<Record<(typeof names)[number], string>>;

/** Unlike `@@name`, this does not fail on a server that lacks one of them. */
const showVariables: Statement<[string, string]> = {
  sql: 'SHOW VARIABLES WHERE Variable_name IN (?)',
  params: [names],
  decode: (cells) => cells as [string, string],
};

/** The upper bits of a short UUID are the server's id and the time of its start. */
const selectPlace = selectText("SELECT CONCAT_WS(' ', @@hostname, @@port, UUID_SHORT() >> 24, DATABASE())");

const leastPacketBytes = 16 * 1024 * 1024;

function whyUnfit({ version = '', log_bin, binlog_format, max_allowed_packet }: Variables): string | undefined {
  const [product, oldest] = version.includes('MariaDB') ? ['MariaDB', '10.6'] : ['MySQL', '8.0.21'];
  if (version.localeCompare(oldest, 'en', { numeric: true }) < 0)
    return `It is ${product} ${version}, and Onrush needs ${oldest} or later.`;
  if (log_bin === 'ON' && binlog_format === 'STATEMENT')
    return 'Its binlog_format is STATEMENT, under which InnoDB refuses writes at READ COMMITTED. Set it to ROW.';
  if (Number(max_allowed_packet) < leastPacketBytes)
    return `Its max_allowed_packet is ${max_allowed_packet}. Set it to 16M or more.`;
  return undefined;
}

function notDurable({ log_bin, sync_binlog, innodb_flush_log_at_trx_commit: flush }: Variables): string | undefined {
  const settings = [
    ...(flush === '0' || flush === '2' ? [`innodb_flush_log_at_trx_commit=${flush}`] : []),
    // Recovery rolls back a transaction that the binary log has lost.
    ...(log_bin === 'ON' && sync_binlog !== '1' ? [`sync_binlog=${sync_binlog}`] : []),
  ];
  return settings.join(', ') || undefined;
}

/** In a writing transaction, which a proxy does not send to a replica. */
export async function inspectMysql(database: Connections): Promise<Inspection> {
  const [rows, [place]] = await database.write('write', ({ run }) => run([showVariables, selectPlace]));
  const variables = Object.fromEntries(rows);
  return { place: place as string, unfit: whyUnfit(variables), notDurable: notDurable(variables) };
}
