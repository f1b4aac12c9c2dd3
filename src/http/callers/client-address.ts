import proxyAddr from '@fastify/proxy-addr';
import ipaddr from 'ipaddr.js';

/** Some proxies forward the client's port too, which is new for each connection. */
const withoutPort = (address: string): string =>
  /^(?:\[(.+)\]|([^:]+))(?::\d+)?$/.exec(address)?.slice(1).join('') ?? address;

export type IsTrustedProxy = (address: string, hop: number) => boolean;

/** For a list of addresses, ranges, `loopback` and `uniquelocal`. Gives nothing if an entry is none of these. */
export function toTrustedProxies(list: string): IsTrustedProxy | undefined {
  const entries = list.split(',').map((entry) => entry.trim());
  // A bare number would be read as an address, where a count of hops was meant.
  if (entries.some((entry) => /^\d*$/.test(entry))) return undefined;
  try {
    const isTrusted = proxyAddr.compile(entries);
    return (address, hop) => isTrusted(withoutPort(address), hop);
  } catch {
    return undefined;
  }
}

/** What a limit counts by. One household or phone has a whole /64 of IPv6 addresses. */
export function networkOf(address: string | undefined): string {
  const bare = withoutPort(address ?? '');
  if (!ipaddr.isValid(bare)) return 'unknown';
  const parsed = ipaddr.process(bare);
  return parsed instanceof ipaddr.IPv6 ? `${parsed.parts.slice(0, 4).join(':')}/64` : parsed.toString();
}
