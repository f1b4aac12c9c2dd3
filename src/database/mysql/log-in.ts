import type { Socket } from 'node:net';
import { type Connection as Client, type ConnectionOptions, createConnection, type QueryError } from 'mysql2';
import { timeouts } from '../driver.js';
import { readMysqlUrl } from './url.js';

export const socketOf = (client: Client): Socket => (client as unknown as { stream: Socket }).stream;

/** Fails with the driver's own error. */
async function logIn(options: ConnectionOptions): Promise<Client> {
  const client = createConnection({
    ...options,
    charset: 'utf8mb4',
    connectTimeout: timeouts.connectMs,
    multipleStatements: true,
    rowsAsArray: true,
    trace: false,
  });
  // The driver gives TLS no name for a host that is an IP address, and Node would check the certificate for `localhost`.
  Object.assign(socketOf(client), { _host: client.config.host });
  return new Promise((resolve, reject) => {
    client.once('connect', () => resolve(client));
    client.on('error', (error) => {
      socketOf(client).destroy();
      reject(error);
    });
  });
}

const certificateAdvice = "If a private authority signed the server's certificate, name its PEM file in ssl-ca.";

/** As the `mysql` client does, it takes TLS if the server offers it, unless the URL says otherwise. */
export function prepareLogIn(url: string): () => Promise<Client> {
  const { options, mayGoPlain } = readMysqlUrl(url);
  // Remembered, as a server blocks a host that breaks off too many handshakes.
  let offersTls = true;
  return async () => {
    try {
      return await logIn(offersTls ? options : { ...options, ssl: undefined });
    } catch (error) {
      const { code, message, sqlState } = error as QueryError;
      // The server has turned the login down, perhaps because it now demands TLS.
      if (sqlState !== undefined) offersTls = true;
      if (!mayGoPlain || !/^HANDSHAKE_(NO_SSL_SUPPORT|SSL_ERROR)$/.test(code))
        throw new Error(code === 'HANDSHAKE_SSL_ERROR' ? `${message}. ${certificateAdvice}` : message || code);
      if (code === 'HANDSHAKE_NO_SSL_SUPPORT') offersTls = false;
      return logIn({ ...options, ssl: undefined });
    }
  };
}
