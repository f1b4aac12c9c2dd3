import { resolve } from 'node:path';
import { z } from 'zod';
import type { DatabaseAddress } from '../../database/open-database.js';
import { toTrustedProxies } from '../../http/callers/client-address.js';
import { toOrigins } from '../../http/callers/cors.js';
import { roles } from '../../protocol/nodes.js';
import { toRedisAddress } from '../../toolkit/redis/redis-address.js';
import { toZookeeperAddress } from '../../toolkit/zookeeper/zookeeper-address.js';

/** A `/`, `?` or `#` in a password would turn the rest of it into a name, which messages show. */
function parseWhole(text: string): URL | undefined {
  const url = URL.parse(text);
  return url && !url.hash && ![url.pathname, ...url.searchParams.keys()].join().includes('@') ? url : undefined;
}

function toDatabaseAddress(url: string): DatabaseAddress | undefined {
  const path = /^sqlite:(?:\/\/)?(.+)$/.exec(url)?.[1];
  if (path) return path === ':memory:' ? undefined : { engine: 'sqlite', path: resolve(path) };
  if (!parseWhole(url)) return undefined;
  if (/^postgres(ql)?:\/\//.test(url)) return { engine: 'postgres', url };
  return /^(mysql|mariadb):\/\/[^/]*\/[^?]/.test(url) ? { engine: 'mysql', url } : undefined;
}

/** Text that `parse` turns into a value, or else into nothing. */
const parsedBy = <Value>(parse: (text: string) => Value | undefined) =>
  z
    .string()
    .transform((text) => parse(text) as Value)
    .refine(Boolean)
    .optional();

/** The library would pass over any other, such as one that asks for TLS. */
const amqpOptions = ['heartbeat', 'frameMax', 'channelMax'];

function toAmqpUrl(text: string): string | undefined {
  const url = parseWhole(text);
  if (!url?.host || !/^amqps?:$/.test(url.protocol)) return undefined;
  return [...url.searchParams].every(([name, value]) => amqpOptions.includes(name) && /^\d+$/.test(value))
    ? text
    : undefined;
}

function toJwksUrl(text: string): URL | undefined {
  const url = URL.parse(text);
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

const wholeNumber = (least: number, most: number) =>
  z.string().regex(/^\d+$/).transform(Number).pipe(z.int().min(least).max(most));

const encoded = 'with any special character in the password percent-encoded';

const rootKey = {
  must: '32 characters or more of printable ASCII, with no spaces',
  schema: z
    .string()
    .regex(/^[!-~]{32,}$/)
    .optional(),
};

export interface Setting {
  variable: string;
  flag: string;
  help: string;
  /** In words. Absent if the setting is unset by default. */
  byDefault?: string;
  /** What a right value looks like. The message for a wrong one never repeats it, as it may be a secret. */
  must: string;
  schema: z.ZodType;
}

export const configSettings = {
  host: {
    variable: 'ONRUSH_HOST',
    flag: '--host <address>',
    help: 'the address to listen on',
    byDefault: '127.0.0.1',
    must: 'an IP address or a host name',
    schema: z
      .string()
      .regex(/^[\w.:%-]+$/)
      .default('127.0.0.1'),
  },
  port: {
    variable: 'ONRUSH_PORT',
    flag: '--port <number>',
    help: 'the port to listen on; 0 takes any free port',
    byDefault: '7800',
    must: 'a whole number from 0 to 65535',
    schema: wholeNumber(0, 65_535).default(7800),
  },
  databaseUrl: {
    variable: 'ONRUSH_DATABASE_URL',
    flag: '--database-url <url>',
    help: 'sqlite:FILE, postgres://... or mysql://...',
    byDefault: 'onrush.db in the data folder',
    must: `sqlite:FILE, postgres://USER:PASSWORD@HOST/DATABASE or mysql://USER:PASSWORD@HOST/DATABASE, ${encoded}`,
    schema: parsedBy(toDatabaseAddress),
  },
  redisUrl: {
    variable: 'ONRUSH_REDIS_URL',
    flag: '--redis-url <url>',
    help: 'Redis, for queued intake, the shared cache, rate limits, signals and locks',
    must: `redis://:PASSWORD@HOST:PORT/DB, redis+sentinel://:PASSWORD@HOST,HOST/MASTER or redis+cluster://:PASSWORD@HOST,HOST (rediss for TLS), ${encoded}`,
    schema: parsedBy(toRedisAddress),
  },
  amqpUrl: {
    variable: 'ONRUSH_AMQP_URL',
    flag: '--amqp-url <url>',
    help: 'RabbitMQ, for the intake queue and AMQP subscriptions',
    must: `amqp://USER:PASSWORD@HOST:PORT/VHOST (amqps for TLS), ${encoded}, and no options but the numbers ${amqpOptions.join(', ')}`,
    schema: parsedBy(toAmqpUrl),
  },
  zookeeperUrl: {
    variable: 'ONRUSH_ZOOKEEPER_URL',
    flag: '--zookeeper-url <url>',
    help: 'ZooKeeper, for the locks of background jobs',
    must: `zookeeper://USER:PASSWORD@HOST:PORT,HOST:PORT/PATH, ${encoded}`,
    schema: parsedBy(toZookeeperAddress),
  },
  role: {
    variable: 'ONRUSH_ROLE',
    flag: '--role <role>',
    help: 'api (answers requests), worker (takes the queue and runs background jobs) or all',
    byDefault: 'all',
    must: 'api, worker or all',
    schema: z.enum(roles).default('all'),
  },
  processes: {
    variable: 'ONRUSH_PROCESSES',
    flag: '--processes <number>',
    help: 'how many processes share the port, up to 128',
    byDefault: '1',
    must: 'a whole number from 1 to 128',
    schema: wholeNumber(1, 128).default(1),
  },
  advertise: {
    variable: 'ONRUSH_ADVERTISE',
    flag: '--advertise <host:port>',
    help: 'where a gateway reaches this process',
    byDefault: "the listening address, or else the machine's name",
    must: 'HOST:PORT, with an IPv6 address in square brackets',
    schema: z
      .string()
      .regex(/^([\w.-]+|\[[\da-f:.]+\]):\d{1,5}$/i)
      .optional(),
  },
  dataDir: {
    variable: 'ONRUSH_DATA_DIR',
    flag: '--data-dir <folder>',
    help: 'the folder for the secrets and the default database',
    byDefault: 'onrush-data',
    must: 'the path of a folder',
    schema: z.string().min(1).default('onrush-data'),
  },
  apiKey: {
    variable: 'ONRUSH_API_KEY',
    flag: '--api-key <key>',
    help: 'the root key, of 32 characters or more',
    byDefault: 'made at the first start',
    ...rootKey,
  },
  previousApiKey: {
    variable: 'ONRUSH_PREVIOUS_API_KEY',
    flag: '--previous-api-key <key>',
    help: 'the old root key, accepted during a change',
    ...rootKey,
  },
  buyerSecret: {
    variable: 'ONRUSH_BUYER_SECRET',
    flag: '--buyer-secret <secret>',
    help: 'the secret that signs buyer tokens, of 32 characters or more',
    byDefault: 'made at the first start',
    must: '32 characters or more',
    schema: z.string().min(32).optional(),
  },
  previousBuyerSecret: {
    variable: 'ONRUSH_PREVIOUS_BUYER_SECRET',
    flag: '--previous-buyer-secret <secret>',
    help: 'the old buyer secret, accepted during a change',
    must: '32 characters or more',
    schema: z.string().min(32).optional(),
  },
  jwksUrl: {
    variable: 'ONRUSH_JWKS_URL',
    flag: '--jwks-url <url>',
    help: "an identity provider's public keys, for buyer tokens",
    must: 'an https or http URL with no user or password',
    schema: parsedBy(toJwksUrl),
  },
  jwtIssuer: {
    variable: 'ONRUSH_JWT_ISSUER',
    flag: '--jwt-issuer <issuer>',
    help: "the iss of that provider's tokens",
    must: "the tokens' iss claim",
    schema: z.string().min(1).optional(),
  },
  jwtAudience: {
    variable: 'ONRUSH_JWT_AUDIENCE',
    flag: '--jwt-audience <audience>',
    help: "the aud of that provider's tokens",
    must: "the tokens' aud claim",
    schema: z.string().min(1).optional(),
  },
  corsOrigins: {
    variable: 'ONRUSH_CORS_ORIGINS',
    flag: '--cors-origins <list>',
    help: 'the origins whose pages may call the API, or * for all',
    must: 'origins such as https://shop.example.com, in lower case with no path, separated by commas; or * for all',
    schema: parsedBy(toOrigins),
  },
  trustProxy: {
    variable: 'ONRUSH_TRUST_PROXY',
    flag: '--trust-proxy <list>',
    help: 'the proxies whose X-Forwarded-For counts: addresses, ranges, loopback or uniquelocal',
    must: 'addresses, ranges such as 10.0.0.0/8, loopback or uniquelocal, separated by commas',
    schema: parsedBy(toTrustedProxies),
  },
  logLevel: {
    variable: 'ONRUSH_LOG_LEVEL',
    flag: '--log-level <level>',
    help: 'debug (a line for every request), info, warn, error or silent',
    byDefault: 'info',
    must: 'debug, info, warn, error or silent',
    schema: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  },
} satisfies Record<string, Setting>;

export type SettingName = keyof typeof configSettings;
