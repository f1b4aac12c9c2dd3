import { type Host, parseServerUrl } from '../server-url.js';

export interface RedisAddress {
  topology: 'single' | 'sentinel' | 'cluster';
  tls: boolean;
  /** The server, the sentinels, or some nodes of the cluster. */
  hosts: Host[];
  username: string | undefined;
  password: string | undefined;
  db: number;
  masterName: string | undefined;
  sentinelPassword: string | undefined;
}

/** Gives nothing for a URL that is not of one of the three forms. */
export function toRedisAddress(text: string): RedisAddress | undefined {
  const [scheme, secure, kind] = /^redis(s?)(?:\+(sentinel|cluster))?:/.exec(text) ?? [];
  const topology = (kind ?? 'single') as RedisAddress['topology'];
  const url = scheme && parseServerUrl(text, topology === 'sentinel' ? 26379 : 6379);
  if (!url) return undefined;

  const { hosts, username, password, steps, query } = url;
  const masterName = topology === 'sentinel' ? steps.shift() : undefined;
  const db = steps.join('/') || '0';
  const options = topology === 'sentinel' ? ['sentinelPassword'] : [];
  if ([...query.keys()].some((name) => !options.includes(name))) return undefined;
  if (!(topology === 'cluster' ? /^0$/ : /^\d{1,5}$/).test(db)) return undefined;
  if ((topology === 'single' && hosts.length > 1) || (topology === 'sentinel' && !masterName)) return undefined;

  const sentinelPassword = query.get('sentinelPassword') ?? undefined;
  return { topology, tls: secure === 's', hosts, username, password, db: Number(db), masterName, sentinelPassword };
}
