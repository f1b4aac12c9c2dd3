import type { Result } from './result.js';

type Route = `${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`;

/**
 * What allows a call to be sent again when nobody knows whether it was carried out.
 * - `safe`: a repeat changes nothing more.
 * - `keyed`: an `Idempotency-Key`.
 * - `keyed-claims`: a key on each claim of the body.
 * - `once`: nothing does.
 */
type Repeat = 'safe' | 'keyed' | 'keyed-claims' | 'once';

export interface CallOptions {
  signal?: AbortSignal;
  /** For each attempt. */
  timeoutMs?: number;
  retries?: number;
  /**
   * For the calls that take one. By default it is random, and covers only this call's retries. To be safe across a
   * reload or a restart, store a key from `newIdempotencyKey()` first, and pass it here. In a bulk, each claim with no
   * key of its own gets this key, a colon and its index.
   */
  idempotencyKey?: string;
  /** For the edits of a campaign: the version that was read, sent as `If-Match`. */
  version?: number;
}

export interface Operation<Args extends unknown[] = unknown[], Data = unknown> {
  method: string;
  path: string;
  repeat: Repeat;
  /** Whether a query (for GET and DELETE) or a body follows the ids. */
  hasInput: boolean;
  /** Whether a file comes between the ids and the query. */
  sendsFile: boolean;
  /** Never set. It carries the types. */
  types?: { args: Args; data: Data };
}

export type MethodOf<Of> =
  Of extends Operation<infer Args, infer Data>
    ? (...args: [...Args, options?: CallOptions]) => Promise<Result<Data>>
    : never;

const operation =
  (hasInput: boolean, sendsFile = false) =>
  <Args extends unknown[], Data>(route: Route, repeat?: Repeat): Operation<Args, Data> => {
    const [method, path] = route.split(' ') as [string, string];
    return { method, path, hasInput, sendsFile, repeat: repeat ?? (method === 'GET' ? 'safe' : 'once') };
  };

/** A call whose arguments are the ids in its path. */
export const bare = operation(false);

/** A call whose last argument is its query or its body. */
export const withInput = operation(true);

/** A call whose last arguments are a file and a query. */
export const upload = operation(true, true);

/** A CSV file or an xlsx workbook. */
export type TableFile = Blob | ArrayBuffer | Uint8Array;
