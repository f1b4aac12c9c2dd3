import type { CallOptions, Operation } from './operation.js';
import type { Refusal } from './result.js';

/** Made once for a call, so that every attempt sends the same bytes. */
export interface PreparedRequest {
  operation: Operation;
  /** The path and the query. */
  target: string;
  headers: Record<string, string>;
  body: RequestInit['body'];
  idempotencyKey: string | undefined;
  options: CallOptions;
}

// `crypto.randomUUID` is missing from pages that are served over plain HTTP.
export const newIdempotencyKey = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');

const unsendable = (path: string, message: string): Refusal => ({
  ok: false,
  code: 'invalid_request',
  detail: `${path}: ${message}`,
  errors: [{ path, message }],
});

/** A URL parser takes dots as steps of the path however they are escaped. Half a surrogate pair has no UTF-8 form. */
const isPathless = (id: unknown): boolean => id == null || /^\.{0,2}$|\p{Cs}/u.test(String(id));

/** HTTP drops the spaces around a header's value, and two keys would become one. */
const isHeaderless = (key: string): boolean => /^ | $|[\p{Cc}\p{Cs}]/u.test(key);

/** `fetch` sends each character of a header as one byte. */
const asUtf8Bytes = (text: string): string => String.fromCharCode(...new TextEncoder().encode(text));

function withKeyOnEachClaim(body: unknown, key: string): unknown {
  const { claims } = (body ?? {}) as { claims?: { idempotencyKey?: string | null }[] };
  if (!Array.isArray(claims)) return body;
  const keyed = claims.map((claim, place) => ({
    ...claim,
    idempotencyKey: claim?.idempotencyKey ?? `${key}:${place}`,
  }));
  return { ...(body as object), claims: keyed };
}

export function prepareRequest(operation: Operation, args: unknown[]): PreparedRequest | Refusal {
  const { method, path, repeat, hasInput, sendsFile } = operation;
  const rest = [...args];
  let target = path;
  for (const [slot, name = ''] of path.matchAll(/\{(\w+)\}/g)) {
    const id = rest.shift();
    if (isPathless(id)) return unsendable(name, 'must be valid text other than "", "." and "..", to be part of a URL');
    target = target.replace(slot, () => encodeURIComponent(String(id)));
  }
  const file = sendsFile ? (rest.shift() as RequestInit['body']) : undefined;
  let input = hasInput ? rest.shift() : undefined;
  const options = (rest.shift() ?? {}) as CallOptions;
  const headers: Record<string, string> = {};

  const isKeyed = repeat === 'keyed' || repeat === 'keyed-claims';
  if (!isKeyed && options.idempotencyKey !== undefined) return unsendable('idempotencyKey', 'does not apply here');
  const idempotencyKey = isKeyed ? (options.idempotencyKey ?? newIdempotencyKey()) : undefined;
  if (idempotencyKey !== undefined) {
    if (isHeaderless(idempotencyKey))
      return unsendable('idempotencyKey', 'must have no control characters, and no space at either end');
    if (repeat === 'keyed') headers['idempotency-key'] = asUtf8Bytes(idempotencyKey);
    else input = withKeyOnEachClaim(input, idempotencyKey);
  }
  if (options.version !== undefined) headers['if-match'] = `"${options.version}"`;

  const hasQuery = method === 'GET' || method === 'DELETE' || sendsFile;
  if (hasQuery) {
    const given = Object.entries(input ?? {}).filter(([, value]) => value != null);
    const [broken] = given.find(([, value]) => /\p{Cs}/u.test(value)) ?? [];
    if (broken) return unsendable(broken, 'must be valid Unicode');
    if (given.length > 0) target += `?${new URLSearchParams(given)}`;
  }
  const body = hasQuery || input === undefined ? file : JSON.stringify(input);
  if (body !== undefined) headers['content-type'] = sendsFile ? 'application/octet-stream' : 'application/json';
  return { operation, target, headers, body, idempotencyKey, options };
}
