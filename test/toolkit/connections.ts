import { randomUUID } from 'node:crypto';
import { toRedisAddress } from '../../src/toolkit/redis/redis-address.js';
import { RedisConnection } from '../../src/toolkit/redis/redis-connection.js';
import { toZookeeperAddress } from '../../src/toolkit/zookeeper/zookeeper-address.js';
import { ZookeeperConnection } from '../../src/toolkit/zookeeper/zookeeper-connection.js';
import { until } from '../support/eventually.js';
import { launch } from '../support/servers/child-process.js';

export const untilWorking = ({ dependency }) =>
  until(async () => {
    await dependency.check();
    if (dependency.fault) throw new Error(dependency.fault);
  });

export const redisAt = (url, namespace = randomUUID()) => new RedisConnection(toRedisAddress(url), namespace);

export const zookeeperAt = (url, namespace = randomUUID()) =>
  new ZookeeperConnection(toZookeeperAddress(url), namespace);

/** Starts a connection, waits until it works, and closes it when the test ends. */
export async function working(connection, { onTestFinished }) {
  onTestFinished(() => connection.close());
  await connection.start();
  await untilWorking(connection);
  return connection;
}

/** Why the connection does not start. */
export async function refusalOf(connection) {
  const error = await connection.start().catch((refusal) => refusal);
  await connection.close();
  return error?.message;
}

/** A process that takes the lock `job`, says so, and closes its connection on SIGTERM. It must then end by itself. */
export function launchHolder(url, namespace, env = {}) {
  const script = new URL('./lock-holder.js', import.meta.url).pathname;
  return launch(process.execPath, [script, url, namespace], { env: { ...process.env, ...env } });
}
