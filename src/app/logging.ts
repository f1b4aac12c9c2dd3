import { fstatSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { type DestinationStream, destination, type Logger, pino, stdTimeFunctions } from 'pino';
import { classifyFailure } from '../ledger/classify-failure.js';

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

/** Logs every bug. An outage or an overload fails thousands of requests alike, and gets one line every few seconds. */
export function createFailureReporter(logger: Logger): (error: unknown, context: object) => void {
  const recent = new LRUCache<string, true>({ max: 100, ttl: 5000 });
  return (error, context) => {
    const code = classifyFailure(error)?.code;
    const { message } = error as Error;
    if (code === undefined) logger.error({ ...context, err: error }, message);
    else if (!recent.has(message)) {
      recent.set(message, true);
      logger.warn({ ...context, code }, message);
    }
  };
}
