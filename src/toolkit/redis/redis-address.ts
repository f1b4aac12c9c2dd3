export interface RedisAddress {
  topology: 'single' | 'sentinel' | 'cluster';
  tls: boolean;
  /** The server, the sentinels, or some nodes of the cluster. */
  hosts: { host: string; port: number }[];
  username: string | undefined;
  password: string | undefined;
  db: number;
  masterName: string | undefined;
  sentinelPassword: string | undefined;
}

const form = /^redis(s?)(?:\+(sentinel|cluster))?:\/\/([^/?#]*@)?([^/?#@]+)([^#@]*)$/;

/** Gives nothing for a URL that is not of one of the three forms. */
export function toRedisAddress(text: string): RedisAddress | undefined {
  const [, secure, kind, credentials = '', hostList, rest] = form.exec(text) ?? [];
  const topology = (kind ?? 'single') as RedisAddress['topology'];
  const urls = hostList?.split(',').map((host) => URL.parse(`redis://${credentials}${host}${rest}`));
  const first = urls?.[0];
  if (!urls || !first || urls.includes(null) || (topology === 'single' && urls.length > 1)) return undefined;

  const steps = first.pathname.split('/').filter(Boolean);
  const masterName = topology === 'sentinel' ? steps.shift() : undefined;
  const db = steps.join('/') || '0';
  const options = topology === 'sentinel' ? ['sentinelPassword'] : [];
  if ([...first.searchParams.keys()].some((name) => !options.includes(name))) return undefined;
  if (!(topology === 'cluster' ? /^0$/ : /^\d{1,5}$/).test(db) || (topology === 'sentinel' && !masterName))
    return undefined;

  try {
    return {
      topology,
      tls: secure === 's',
      hosts: (urls as URL[]).map(({ hostname, port }) => ({
        host: hostname.replace(/^\[|\]$/g, ''),
        port: Number(port || (topology === 'sentinel' ? 26379 : 6379)),
      })),
      username: decodeURIComponent(first.username) || undefined,
      password: decodeURIComponent(first.password) || undefined,
      db: Number(db),
      masterName,
      sentinelPassword: first.searchParams.get('sentinelPassword') ?? undefined,
    };
  } catch {
    return undefined;
  }
}
