import { intakeQueue } from '../../admission/queued/intake-worker.js';
import type { Database } from '../../database/database.js';
import type { AmqpConnection } from '../../toolkit/amqp/amqp-connection.js';
import type { Bus } from '../../toolkit/bus/bus.js';
import { LocalBus } from '../../toolkit/bus/local-bus.js';
import { RedisBus } from '../../toolkit/bus/redis-bus.js';
import type { Dependency } from '../../toolkit/dependency.js';
import { guardDatabase } from '../../toolkit/guard-database.js';
import type { Limiter } from '../../toolkit/limiter/limiter.js';
import { MemoryLimiter } from '../../toolkit/limiter/memory-limiter.js';
import { RedisLimiter } from '../../toolkit/limiter/redis-limiter.js';
import { databaseLocks } from '../../toolkit/lock/database-locks.js';
import type { Locks } from '../../toolkit/lock/locks.js';
import { redisLocks } from '../../toolkit/lock/redis-locks.js';
import { type DatabaseLocation, type Hold, NamespaceGuard } from '../../toolkit/namespace-guard.js';
import type { Queue } from '../../toolkit/queue/queue.js';
import type { RedisConnection } from '../../toolkit/redis/redis-connection.js';
import type { Config } from '../config/config.js';
import { configSettings, type SettingName } from '../config/config-settings.js';

/** The servers that are configured, and the best driver that they allow for each part of the toolkit. */
export interface Servers {
  /** With the locks for rebuilding the cache, and the intake queue, which need it. */
  redis: { connection: RedisConnection; locks: Locks; queue: Queue } | undefined;
  amqp: AmqpConnection | undefined;
  bus: Bus;
  limiter: Limiter;
  /** For background jobs. */
  locks: Locks;
  dependencies: Dependency[];
  close(): Promise<void>;
}

interface Connection {
  dependency: Dependency;
  hold: Hold;
  start(): Promise<void>;
  close(): unknown;
}

async function start(setting: SettingName, connection: Connection, location: DatabaseLocation): Promise<void> {
  const guard = new NamespaceGuard(connection.hold, location);
  connection.dependency.admit = guard.admit;
  try {
    await connection.start();
    await guard.waitUntilFree(() => connection.dependency.check());
  } catch (error) {
    throw new Error(`Cannot use ${configSettings[setting].variable}. ${(error as Error).message}`);
  }
}

async function openQueue(redis: RedisConnection, amqp: AmqpConnection | undefined): Promise<Queue> {
  return amqp
    ? new (await import('../../toolkit/queue/rabbitmq-queue.js')).RabbitmqQueue(amqp, intakeQueue)
    : new (await import('../../toolkit/queue/redis-queue.js')).RedisQueue(redis, intakeQueue);
}

/** Each library is loaded only if its server is configured. `namespace` keeps deployments that share one apart. */
export async function openServers(
  config: Config,
  database: Database,
  namespace: string,
  location: DatabaseLocation,
): Promise<Servers> {
  const started = <Server extends Connection>(setting: SettingName, connection: Server): Promise<Server> =>
    start(setting, connection, location).then(() => connection);
  const { redisUrl, amqpUrl, zookeeperUrl } = config;
  const [redis, amqp, zookeeper] = await Promise.all([
    redisUrl &&
      import('../../toolkit/redis/redis-connection.js').then(({ RedisConnection }) =>
        started('redisUrl', new RedisConnection(redisUrl, namespace)),
      ),
    amqpUrl === undefined
      ? undefined
      : import('../../toolkit/amqp/amqp-connection.js').then(({ AmqpConnection }) =>
          started('amqpUrl', new AmqpConnection(amqpUrl, namespace)),
        ),
    zookeeperUrl &&
      import('../../toolkit/zookeeper/zookeeper-connection.js').then(({ ZookeeperConnection }) =>
        started('zookeeperUrl', new ZookeeperConnection(zookeeperUrl, namespace)),
      ),
  ]);
  const connections = [redis, amqp, zookeeper].filter((connection) => connection !== undefined);
  const onRedis = redis && { connection: redis, locks: redisLocks(redis), queue: await openQueue(redis, amqp) };
  const bus = redis ? new RedisBus(redis) : new LocalBus();
  const fairLocks = zookeeper && (await import('../../toolkit/lock/zookeeper-locks.js')).zookeeperLocks(zookeeper);

  return {
    redis: onRedis,
    amqp,
    bus,
    limiter: redis ? new RedisLimiter(redis) : new MemoryLimiter(),
    locks: fairLocks ?? onRedis?.locks ?? databaseLocks(database),
    dependencies: [guardDatabase(database), ...connections.map(({ dependency }) => dependency)],
    async close() {
      await onRedis?.queue.close();
      bus.close();
      await Promise.all(connections.map((connection) => connection.close()));
    },
  };
}
