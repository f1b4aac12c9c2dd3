import { fstatSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { type DestinationStream, destination, type Logger, pino, stdTimeFunctions } from 'pino';
import { classifyFailure } from '../../ledger/classify-failure.js';

/**
 * Lines that cannot be written, as on a full disk, are dropped, and each later one is tried anew. Left alone, pino
 * throws, and then retries them for ever as the process exits. A file has no lines waiting at the exit, as it is written
 * at once. A pipe is not, so that a reader who stalls cannot stall sales.
 */
function standardError(): DestinationStream {
  const sync = fstatSync(2).isFile();
  const open = (): ReturnType<typeof destination> =>
    destination({ dest: 2, sync }).once('error', () => {
      stream.destroy();
      stream = open();
    });
  let stream = open();
  return { write: (line) => stream.write(line) };
}

/** JSON lines on standard error. */
export const createLogger = (level: string): Logger =>
  pino(
    { level, timestamp: stdTimeFunctions.isoTime, formatters: { level: (label) => ({ level: label }) } },
    standardError(),
  );

/** Gives the function that reports a failure of the named job. */
export type FailureOf = (job: string) => (error: unknown) => void;

/**
 * Logs each request that meets a bug. An outage or an overload fails thousands alike, and a job fails the same way
 * again and again, so each of those gets one line every few seconds.
 */
export function createFailureReporter(logger: Logger): (error: unknown, context: object) => void {
  const recent = new LRUCache<string, true>({ max: 1000, ttl: 5000 });
  return (error, context) => {
    const code = classifyFailure(error)?.code;
    const { message } = error as Error;
    if (code !== undefined || 'job' in context) {
      const key = code === undefined ? JSON.stringify([context, message]) : message;
      if (recent.has(key)) return;
      recent.set(key, true);
    }
    if (code === undefined) logger.error({ ...context, err: error }, message);
    else logger.warn({ ...context, code }, message);
  };
}
