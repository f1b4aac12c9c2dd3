import pg from 'pg';
import { timeouts } from '../driver.js';
import { anyText, flag, oneOf, pemFile, readUrlOptions } from '../url-options.js';

export type Login = ReturnType<typeof toLogin>;

const known = {
  sslmode: oneOf('disable', 'prefer', 'require', 'verify-ca', 'verify-full', 'no-verify'),
  sslrootcert: oneOf('system').or(pemFile).describe(`system, or ${pemFile.description}`),
  sslcert: pemFile,
  sslkey: pemFile,
  sslnegotiation: oneOf('postgres', 'direct'),
  ssl: oneOf('true', '1', '0', 'no-verify'),
  uselibpqcompat: oneOf('true', 'false'),
  channel_binding: oneOf('disable', 'prefer', 'require'),
  pgbouncer: flag,
  host: anyText,
  port: anyText,
  user: anyText,
  password: anyText,
  options: anyText,
  application_name: anyText,
};

/** `pooled` is set if the URL says that a pooler stands in between, whether or not that shows. */
export function toLogin(text: string) {
  const url = new URL(text);
  const query = url.searchParams;
  const { ssl, sslmode = '', sslrootcert, uselibpqcompat, pgbouncer, channel_binding } = readUrlOptions(query, known);
  if (sslmode === 'disable' && ssl && ssl !== '0') throw new Error('The option ssl does not go with sslmode=disable.');
  // The driver checks everything in these modes too. But it prints a warning, and its next version will check less.
  const isStrict = ['prefer', 'require', 'verify-ca'].includes(sslmode) && uselibpqcompat !== 'true';
  if (isStrict || sslrootcert === 'system') query.set('sslmode', 'verify-full');
  query.delete('sslrootcert', 'system');
  return { url: url.href, pooled: pgbouncer ?? false, channelBinding: channel_binding ?? 'disable' };
}

/** The driver binds a login to its TLS channel if the server offers that, and has no way to insist. */
function insistOnChannelBinding(client: pg.Client): void {
  const { connection } = client;
  let isProven = false;
  const refuse = (): unknown =>
    connection.stream.destroy(new Error('The server does not log in with channel binding, which the URL requires.'));
  connection
    .on('authenticationCleartextPassword', refuse)
    .on('authenticationMD5Password', refuse)
    .on('authenticationSASL', ({ mechanisms }) => (client.ssl && mechanisms.includes('SCRAM-SHA-256-PLUS')) || refuse())
    .on('authenticationSASLFinal', () => {
      isProven = true;
    })
    .on('authenticationOk', () => isProven || refuse());
}

/** Not yet connected. */
export function createClient({ url, channelBinding }: Login): pg.Client {
  const client = new pg.Client({
    connectionString: url,
    connectionTimeoutMillis: timeouts.connectMs,
    keepAlive: true,
    enableChannelBinding: channelBinding !== 'disable',
  });
  if (channelBinding === 'require') insistOnChannelBinding(client);
  return client;
}
