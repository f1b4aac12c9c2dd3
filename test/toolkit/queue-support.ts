import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { vi } from 'vitest';
import { launch } from '../support/servers/child-process.js';
import { openQueue } from './queue-drivers.js';

export const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

export const numbered = (count) => Array.from({ length: count }, (_, place) => `message ${place}`);

/** Consumes, and gives the list of the bodies that have arrived. */
export function collect(queue, handle = async (_body, _stopping) => {}, prefetch = 8) {
  const bodies = [];
  queue.consume({
    prefetch,
    async handle(body, stopping) {
      bodies.push(body);
      await handle(body, stopping);
    },
  });
  return bodies;
}

export const untilAborted = (signal) =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));

/** One queue that no other test uses. Each `join` stands for another process, with a connection of its own. */
export function freshQueue(url, { onTestFinished }, overrides = {}) {
  const namespace = `test-${randomUUID()}`;
  const options = { name: 'intake', maxLength: 1000, retryDelaysMs: [], ...overrides };
  return {
    namespace,

    async join({ through = url, ready = true } = {}) {
      const { queue, close } = await openQueue(through, namespace, options);
      onTestFinished(close);
      if (ready) await queue.count();
      return queue;
    },

    /** A real process that prints each body and holds on to it. It stops on SIGTERM. */
    launchConsumer({ through = url, env = {} } = {}) {
      const script = fileURLToPath(new URL('queue-process.ts', import.meta.url));
      const args = ['--import', 'tsx', script, through, namespace, JSON.stringify(options)];
      const child = launch(process.execPath, args, { env: { ...process.env, ...env } });
      onTestFinished(async () => void (await child.kill()));
      return child;
    },
  };
}
