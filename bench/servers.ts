import { startRabbitmq } from '../test/support/servers/rabbitmq.js';
import { startRedis } from '../test/support/servers/redis.js';

export type ServerName = 'redis' | 'rabbitmq';

export type ServerUrls = Partial<Record<ServerName, string>>;

/** They live for one run, so that they take nothing from the other designs. */
export async function startServers(names: ServerName[]): Promise<{ urls: ServerUrls; stop(): Promise<unknown> }> {
  const servers = await Promise.all(names.map((name) => (name === 'redis' ? startRedis() : startRabbitmq())));
  return {
    urls: Object.fromEntries(names.map((name, place) => [name, servers[place]?.url])),
    stop: () => Promise.all(servers.map((server) => server.stop())),
  };
}
