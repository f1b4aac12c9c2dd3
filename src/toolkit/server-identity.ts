import { isIP } from 'node:net';
import { type ConnectionOptions, checkServerIdentity } from 'node:tls';
import type { Host } from './server-url.js';

/**
 * TLS options for one server of a group. Its certificate must name it, or else a host of the group's URL: servers
 * that are found through others are often known by their addresses alone.
 */
export function tlsOptionsFor(host: string, listed: Host[]): ConnectionOptions {
  const names = [host, ...listed.map((other) => other.host)];
  return {
    servername: names.find((name) => !isIP(name)),
    checkServerIdentity(_, certificate) {
      const mismatches = names.map((name) => checkServerIdentity(name, certificate));
      return mismatches.every(Boolean) ? mismatches[0] : undefined;
    },
  };
}

/** Gives nothing for an error that has another cause. */
export function describeCertificateError(error: NodeJS.ErrnoException | undefined): string | undefined {
  const isOfCertificate = /CERT|UNABLE_TO_VERIFY|INVALID_CA|INVALID_PURPOSE/.test(String(error?.code));
  return isOfCertificate ? `A certificate is not trusted: ${error?.message}` : undefined;
}
