import { expect, test } from 'vitest';
import { toRedisAddress } from '../../src/toolkit/redis/redis-address.js';
import { toZookeeperAddress } from '../../src/toolkit/zookeeper/zookeeper-address.js';

const at = (host, port) => ({ host, port });

test.for([
  ['redis://cache', { topology: 'single', tls: false, hosts: [at('cache', 6379)], db: 0, password: undefined }],
  ['rediss://shop:p%40ss@cache:6380/3', { tls: true, username: 'shop', password: 'p@ss', db: 3 }],
  ['redis://:a,b@c@[::1]:7000/', { hosts: [at('::1', 7000)], username: undefined, password: 'a,b@c' }],
  ['redis+sentinel://a,b:5000/main', { masterName: 'main', hosts: [at('a', 26379), at('b', 5000)], db: 0 }],
  ['rediss+sentinel://:x@a/main/2?sentinelPassword=y', { tls: true, db: 2, password: 'x', sentinelPassword: 'y' }],
  ['redis+cluster://:x@a:7000,b', { topology: 'cluster', password: 'x', hosts: [at('a', 7000), at('b', 6379)] }],
])('reads %s', ([url, expected]) => {
  expect(toRedisAddress(url)).toMatchObject(expected);
});

test.for([
  'cache:6379',
  'http://cache',
  'redis://',
  'redis://a,b',
  'redis://cache:0',
  'redis://cache:65536',
  'redis://cache/one',
  'redis://cache/1/2',
  'redis://cache?tls=true',
  'redis://:100%@cache',
  'redis://:pass/word@cache',
  'redis://:pass#word@cache',
  'redis+sentinel://a',
  'redis+cluster://a/1',
  'redis+cluster://a,,b',
])('refuses %s as a Redis URL', (url) => {
  expect(toRedisAddress(url)).toBeUndefined();
});

test.for([
  ['zookeeper://keeper', { tls: false, hosts: [at('keeper', 2181)], credentials: undefined, path: '' }],
  ['zk://a:2182,[::1]/shop/sales/', { hosts: [at('a', 2182), at('::1', 2181)], path: '/shop/sales' }],
  ['zookeepers://shop:p%3Ass@a,b', { tls: true, credentials: { username: 'shop', password: 'p:ss' } }],
])('reads %s', ([url, expected]) => {
  expect(toZookeeperAddress(url)).toMatchObject(expected);
});

test.for(['a:2181', 'redis://a', 'zk://', 'zk://a,', 'zk://shop@a', 'zk://:secret@a', 'zk://a/b%2Fc', 'zk://a?b=c'])(
  'refuses %s as a ZooKeeper URL',
  (url) => {
    expect(toZookeeperAddress(url)).toBeUndefined();
  },
);
