import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { BlockList, isIP, type LookupFunction } from 'node:net';

// Clouds hand out a machine's credentials at these addresses. Private and loopback ones are where shops live.
const forbidden = new BlockList();
forbidden.addSubnet('169.254.0.0', 16);
forbidden.addSubnet('fe80::', 10, 'ipv6');
// The first of these through NAT64; Alibaba Cloud's metadata service; Amazon's and Google's over IPv6.
forbidden.addSubnet('64:ff9b::a9fe:0', 112, 'ipv6');
forbidden.addAddress('100.100.100.200');
forbidden.addAddress('fd00:ec2::254', 'ipv6');
forbidden.addAddress('fd20:ce::254', 'ipv6');

const isForbidden = (address: string): boolean =>
  isIP(address) !== 0 && forbidden.check(address.replace(/%.*/, ''), address.includes(':') ? 'ipv6' : 'ipv4');

/** For a URL whose host is an address already, and so is never looked up. */
export const namesForbiddenAddress = (url: string): boolean =>
  isForbidden(new URL(url).hostname.replace(/^\[|\]$/g, ''));

export const refusalOfAddresses = (hostname: string, found: Pick<LookupAddress, 'address'>[]): Error | undefined =>
  found.some(({ address }) => isForbidden(address))
    ? new Error(`${hostname} resolves to a link-local address, or to a cloud's metadata service`)
    : undefined;

/** Node looks up only two names at a time, so a name whose server is silent must not take more than one of the turns. */
const lookups = new Map<string, Promise<LookupAddress[]>>();

/** The connection is made to the very addresses that were checked. For sockets that set `autoSelectFamily`. */
export const guardedLookup: LookupFunction = (hostname, options, callback) => {
  const looking =
    lookups.get(hostname) ?? lookup(hostname, { ...options, all: true }).finally(() => lookups.delete(hostname));
  lookups.set(hostname, looking);
  looking.then(
    (found) => callback(refusalOfAddresses(hostname, found) ?? null, found),
    (error) => callback(error, []),
  );
};
