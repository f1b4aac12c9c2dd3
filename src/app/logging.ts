import { LRUCache } from 'lru-cache';
import { destination, type Logger, pino, stdTimeFunctions } from 'pino';
import { classifyFailure } from '../ledger/classify-failure.js';

/** JSON lines on standard error. */
export const createLogger = (level: string): Logger =>
  pino(
    { level, timestamp: stdTimeFunctions.isoTime, formatters: { level: (label) => ({ level: label }) } },
    destination(2),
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
