import type { PreparedRequest } from './prepare-request.js';
import type { Result } from './result.js';

export interface Attempt {
  /** Absent if Onrush did not answer. `fault` then says why. */
  result?: Result<unknown>;
  fault?: Error;
  /** Of any answer, a gateway's too. */
  status?: number;
  retryAfterSeconds?: number;
}

function retryAfterOf(headers: Headers): number | undefined {
  const header = headers.get('retry-after') ?? '';
  const seconds = /^\d+$/.test(header) ? Number(header) : Math.ceil((Date.parse(header) - Date.now()) / 1000);
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

async function read(response: Response, signal: AbortSignal | undefined): Promise<Attempt> {
  const { ok, status, headers } = response;
  const type = headers.get('content-type')?.split(';')[0];
  const retryAfterSeconds = retryAfterOf(headers);
  // A file outlives the attempt and its time-out. Only the caller's signal still ends it.
  if (ok && type === 'text/csv')
    return { status, result: { ok, status, data: response.body?.pipeThrough(new TransformStream(), { signal }) } };
  const text = await response.text();
  if (status === 204) return { status, result: { ok: true, status, data: undefined } };
  const unchanged = headers.has('onrush-unchanged') && { unchanged: true as const };
  if (ok && type === 'application/json')
    return { status, result: { ok, status, data: JSON.parse(text), ...unchanged } };
  // The metrics. Any other text is some other server's.
  if (ok && headers.get('content-type')?.startsWith('text/plain; version='))
    return { status, result: { ok, status, data: text } };
  const { title: _, ...problem } = type === 'application/problem+json' ? JSON.parse(text) : { title: '' };
  const result = problem.code && { ...problem, ok: false, status, retryAfterSeconds };
  const fault = result ? undefined : new Error(`Something else answered, with status ${status} (${type ?? 'no type'})`);
  return { status, retryAfterSeconds, result, fault };
}

/** Sends the request once. It throws only if the caller aborts. */
export async function attempt(
  url: string,
  { operation, body, options: { signal } }: PreparedRequest,
  init: Pick<RequestInit, 'headers' | 'credentials'>,
  timeoutMs: number,
): Promise<Attempt> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(() => controller.abort(new Error(`Timed out after ${timeoutMs} ms`)), timeoutMs);
  signal?.addEventListener('abort', abort);
  try {
    signal?.throwIfAborted();
    const { method } = operation;
    // To follow a redirect would turn a POST into a GET, whose answer could pass for the POST's.
    const response = await fetch(url, { ...init, method, body, redirect: 'manual', signal: controller.signal });
    return await read(response, signal);
  } catch (error) {
    signal?.throwIfAborted();
    return { fault: error as Error };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}
