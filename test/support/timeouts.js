import { AsyncLocalStorage } from 'node:async_hooks';

/** For the environment of a process that must never take Redis, RabbitMQ or ZooKeeper for dead because it is slow. */
export const longTimeouts = { NODE_OPTIONS: `--import=${new URL('./long-timeouts.js', import.meta.url)}` };

export const usualTimeouts = { NODE_OPTIONS: undefined };

const usual = new AsyncLocalStorage();

/** In a test file that imports `long-timeouts.js`, for the calls that are meant to run out of time. */
export const withUsualTimeouts = (work) => usual.run(true, work);

export const keepsUsualTimeouts = () => usual.getStore() === true;
