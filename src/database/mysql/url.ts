import type { ConnectionOptions, SslOptions } from 'mysql2';
import { z } from 'zod';
import { anyText, flag, oneOf, pemFile, readBy, readUrlOptions } from '../url-options.js';

const sslMode = oneOf('DISABLED', 'PREFERRED', 'REQUIRED', 'VERIFY_CA', 'VERIFY_IDENTITY');
type SslMode = z.output<typeof sslMode>;

const pem = z.union([z.string(), z.array(z.string())]);

/** The driver's own form. */
const sslObject = z
  .strictObject({
    rejectUnauthorized: z.boolean(),
    verifyIdentity: z.boolean(),
    ca: pem,
    cert: pem,
    key: pem,
    passphrase: z.string(),
    ciphers: z.string(),
    minVersion: z.string(),
    maxVersion: z.string(),
  })
  .partial();

const known = {
  'ssl-mode': z.string().toUpperCase().pipe(sslMode).describe(`${sslMode.description}`),
  'ssl-ca': pemFile,
  'ssl-cert': pemFile,
  'ssl-key': pemFile,
  ssl: readBy(
    (text) => z.boolean().or(sslObject).parse(JSON.parse(text)),
    `true, false, or a JSON object with no other keys than ${Object.keys(sslObject.shape).join(', ')}`,
  ),
  socketPath: anyText,
  charset: oneOf('utf8mb4'),
  allowPublicKeyRetrieval: flag,
  enableCleartextPlugin: flag,
};

type Given = ReturnType<typeof readUrlOptions<typeof known>>;

/** As for the `mysql` client, except that a file which is named is never a reason to check less. */
function modeOf({ 'ssl-mode': mode, 'ssl-ca': ca, 'ssl-cert': cert, 'ssl-key': key, socketPath }: Given): SslMode {
  if (mode === 'VERIFY_CA' && !ca) throw new Error('ssl-mode=VERIFY_CA needs ssl-ca.');
  if ((mode === 'DISABLED' || mode === 'PREFERRED') && (ca || cert || key))
    throw new Error(`ssl-mode=${mode} does not go with ssl-ca, ssl-cert or ssl-key.`);
  if (mode) return mode === 'REQUIRED' && ca ? 'VERIFY_CA' : mode;
  if (ca || cert || key) return 'VERIFY_IDENTITY';
  return socketPath ? 'DISABLED' : 'PREFERRED';
}

function tlsOf(given: Given): { ssl: SslOptions | undefined; mayGoPlain: boolean } {
  if (given.ssl !== undefined) {
    const other = Object.keys(given).find((name) => name.startsWith('ssl-'));
    if (other) throw new Error(`The option ssl does not go with ${other}.`);
    const ssl = given.ssl && { verifyIdentity: true, ...(given.ssl !== true && given.ssl) };
    return { ssl: ssl || undefined, mayGoPlain: false };
  }
  const mode = modeOf(given);
  const ssl = {
    ca: given['ssl-ca'],
    cert: given['ssl-cert'],
    key: given['ssl-key'],
    rejectUnauthorized: mode.startsWith('VERIFY'),
    verifyIdentity: mode === 'VERIFY_IDENTITY',
  };
  return { ssl: mode === 'DISABLED' ? undefined : ssl, mayGoPlain: mode === 'PREFERRED' };
}

/** `mayGoPlain` says whether a server that offers no TLS may be spoken to without it. */
export function readMysqlUrl(text: string): { options: ConnectionOptions; mayGoPlain: boolean } {
  const url = new URL(text);
  const given = readUrlOptions(url.searchParams, known);
  // Without TLS, MySQL's first login since its start works only with the server's public key.
  const { socketPath, enableCleartextPlugin, allowPublicKeyRetrieval = true } = given;
  const { ssl, mayGoPlain } = tlsOf(given);
  url.search = '';
  return { options: { uri: url.href, ssl, socketPath, enableCleartextPlugin, allowPublicKeyRetrieval }, mayGoPlain };
}
