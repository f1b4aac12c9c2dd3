import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../eventually.js';
import { findFreePort, loopback } from './free-port.js';
import { type RedisServer, type RedisServerOptions, startRedis } from './redis.js';

type Security = Pick<RedisServerOptions, 'password' | 'certificate'>;

const untilSays = (server: RedisServer, command: [string, ...string[]], text: string) =>
  until(async () => assert.ok(String(await server.command(...command)).includes(text)));

const stopAll = (servers: RedisServer[]) => async () => {
  await Promise.all(servers.map((server) => server.stop()));
};

/** A master, a replica and one sentinel, which promotes the replica once the master has been away for two seconds. */
export async function startRedisSentinel(security: Security = {}) {
  const { password } = security;
  const master = await startRedis({ ...security, args: () => ['--repl-diskless-sync-delay', '0'] });
  const replica = await startRedis({ ...security, args: () => ['--replicaof', loopback, String(master.port)] });
  await untilSays(replica, ['info', 'replication'], 'master_link_status:up');
  const sentinel = await startRedis({
    ...security,
    args(folder) {
      const file = join(folder, 'sentinel.conf');
      const lines = [
        `monitor main ${loopback} ${master.port} 1`,
        'down-after-milliseconds main 2000',
        'failover-timeout main 8000',
      ];
      if (password) lines.push(`auth-pass main ${password}`);
      writeFileSync(file, lines.map((line) => `sentinel ${line}\n`).join(''));
      return [file, '--sentinel'];
    },
  });
  await untilSays(sentinel, ['sentinel', 'replicas', 'main'], 'master-link-status,ok');
  const query = password ? `?sentinelPassword=${encodeURIComponent(password)}` : '';
  const url = `${sentinel.url.replace('://', '+sentinel://')}/main${query}`;
  return { url, master, replica, sentinel, stop: stopAll([master, replica, sentinel]) };
}

/** Three masters, each with a third of the slots. The others go on serving when one is lost. */
export async function startRedisCluster(security: Security = {}) {
  const busPorts = [await findFreePort(), await findFreePort(), await findFreePort()] as const;
  const flags = '--cluster-enabled yes --cluster-require-full-coverage no --cluster-port'.split(' ');
  const nodes = await Promise.all(
    busPorts.map((port) => startRedis({ ...security, args: () => [...flags, String(port)] })),
  );
  const [first, second] = nodes as [RedisServer, RedisServer];
  for (const [place, node] of nodes.entries()) {
    await node.command('cluster', 'addslotsrange', place * 5462, Math.min(16_383, place * 5462 + 5461));
    await node.command('cluster', 'meet', loopback, first.port, busPorts[0]);
  }
  await Promise.all(nodes.map((node) => untilSays(node, ['cluster', 'info'], 'cluster_state:ok')));
  const knowsAll = async (node: RedisServer) =>
    assert.equal(((await node.command('cluster', 'slots')) as unknown[]).length, 3);
  await until(() => Promise.all(nodes.map(knowsAll)));
  const url = `${first.url.replace('://', '+cluster://')},${loopback}:${second.port}`;
  return { url, nodes, stop: stopAll(nodes) };
}
