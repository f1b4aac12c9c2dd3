import { once } from 'node:events';
import { openQueue } from './queue-drivers.js';

const [url, namespace, options] = process.argv.slice(2);
const { queue, close } = await openQueue(url, namespace, JSON.parse(options));
process.once('SIGTERM', close);
queue.consume({
  prefetch: 20,
  async handle(body, stopping) {
    console.log(body);
    await once(stopping, 'abort');
    throw new Error('Stopping');
  },
});
