import { setTimeout as sleep } from 'node:timers/promises';
import { RedisBus } from '../../dist/toolkit/bus/redis-bus.js';
import { redisLocks } from '../../dist/toolkit/lock/redis-locks.js';
import { zookeeperLocks } from '../../dist/toolkit/lock/zookeeper-locks.js';
import { toRedisAddress } from '../../dist/toolkit/redis/redis-address.js';
import { RedisConnection } from '../../dist/toolkit/redis/redis-connection.js';
import { toZookeeperAddress } from '../../dist/toolkit/zookeeper/zookeeper-address.js';
import { ZookeeperConnection } from '../../dist/toolkit/zookeeper/zookeeper-connection.js';

const [url, namespace] = process.argv.slice(2);
const onRedis = url.startsWith('redis');
const connection = onRedis
  ? new RedisConnection(toRedisAddress(url), namespace)
  : new ZookeeperConnection(toZookeeperAddress(url), namespace);
const locks = onRedis ? redisLocks(connection) : zookeeperLocks(connection);
await connection.start();

const buses = onRedis ? [new RedisBus(connection), new RedisBus(connection)] : [];
let heard = !onRedis;
buses[0]?.subscribe('topic', () => {
  heard = true;
});
while (!heard) {
  buses[1].publish('topic');
  await sleep(50);
}

process.once('SIGTERM', () => {
  for (const open of [...buses, connection]) open.close();
});
while (!(await locks.acquire('job', { owner: 'holder', waitMs: 0 }).catch(() => {}))) await sleep(50);
console.log('holding');
