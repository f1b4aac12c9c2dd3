import { type Attempt, attempt } from './attempt.js';
import type { PreparedRequest } from './prepare-request.js';
import { NoAnswerError, type Result } from './result.js';
import type { Tokens } from './tokens.js';
import { backOffMs, pause, unlessAborted } from './waiting.js';

export interface Connection {
  /** With no slash at the end. */
  url: string;
  tokens: Tokens;
  timeoutMs: number;
  retries: number;
  headers: Record<string, string> | undefined;
  credentials: RequestInit['credentials'];
}

/** A longer `Retry-After` is the caller's to wait out, or to show. */
const longestRetryAfterSeconds = 30;
const longestBackOffMs = 5000;
/** As long as the server waits for a body. */
const uploadTimeoutMs = 600_000;

function mayRetry({ operation, options }: PreparedRequest, { status, retryAfterSeconds = 0 }: Attempt): boolean {
  if (retryAfterSeconds > longestRetryAfterSeconds) return false;
  // Only after a 429 is it certain that nothing was done.
  if (status === 429) return true;
  // With no key, the repeat of a change would conflict with the version that the change itself made.
  if (operation.repeat === 'once' || (operation.repeat === 'safe' && options.version !== undefined)) return false;
  return status === undefined || [408, 502, 503, 504].includes(status);
}

/** With no token the caller may be an operator with a cookie, whose changes must show that no other site sent them. */
function proofFor({ operation }: PreparedRequest, token: string | undefined): Record<string, string> {
  if (token) return { authorization: `Bearer ${token}` };
  return operation.method === 'GET' ? {} : { 'x-onrush-csrf': '1' };
}

function conclude({ operation, idempotencyKey }: PreparedRequest, { result, fault }: Attempt): Result<unknown> {
  if (result) return result.ok ? result : { ...result, idempotencyKey };
  // Node keeps the reason, such as a refused connection, one level down.
  const reason = (fault?.cause as Error | undefined)?.message || fault?.message;
  const message = `No answer from Onrush to ${operation.method} ${operation.path}: ${reason}`;
  throw new NoAnswerError(message, idempotencyKey, { cause: fault });
}

export async function send(connection: Connection, request: PreparedRequest): Promise<Result<unknown>> {
  const { url, tokens, credentials } = connection;
  const usualTimeoutMs = Math.max(connection.timeoutMs, request.operation.sendsFile ? uploadTimeoutMs : 0);
  const { signal, timeoutMs = usualTimeoutMs, retries = connection.retries } = request.options;
  let renewed = false;
  for (let failures = 0; ; ) {
    const asked = tokens.current();
    const token = await unlessAborted(asked, signal);
    const headers = { ...connection.headers, ...request.headers, ...proofFor(request, token) };
    const outcome = await attempt(url + request.target, request, { headers, credentials }, timeoutMs);
    if (outcome.status === 401 && tokens.discard(asked) && !renewed) {
      renewed = true;
      continue;
    }
    if (failures >= retries || !mayRetry(request, outcome)) return conclude(request, outcome);
    await pause((outcome.retryAfterSeconds ?? 0) * 1000 + backOffMs(failures++, longestBackOffMs), signal);
  }
}
