// Given to `node --import`. As the process ends, it prints which of the servers' libraries have been loaded.
import { createRequire } from 'node:module';

process.on('exit', () => {
  const files = Object.keys(createRequire(import.meta.url).cache);
  const isLoaded = (name) => files.some((file) => file.includes(`/node_modules/${name}/`));
  console.log(`Loaded: [${['ioredis', 'amqplib', 'node-zookeeper-client'].filter(isLoaded)}]`);
});
