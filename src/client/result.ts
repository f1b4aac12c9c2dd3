import type { Code, Particulars } from '../protocol/problems.js';

export interface Success<Data> {
  ok: true;
  data: Data;
  /** Absent unless the data is the body of one HTTP answer. */
  status?: number;
  /** The call asked for what had been done already, and so changed nothing. */
  unchanged?: true;
}

export interface Refusal extends Particulars {
  ok: false;
  code: Code;
  detail: string;
  /** Absent unless it came as an HTTP status: a refused ticket has none, nor has a call that could not be sent. */
  status?: number;
  retryAfterSeconds?: number;
  /** The key that the call had. After a 401, 429 or 503, a repeat with it finds out whether an earlier try won. */
  idempotencyKey?: string;
}

export type Result<Data> = Success<Data> | Refusal;

/** Onrush was not heard from, so the call may or may not have been carried out. */
export class NoAnswerError extends Error {
  override readonly name = 'NoAnswerError';

  constructor(
    message: string,
    /** Makes a later repeat of the call safe. */
    readonly idempotencyKey: string | undefined,
    options: { cause: unknown },
  ) {
    super(message, options);
  }
}

export class RefusalError extends Error {
  override readonly name = 'RefusalError';

  constructor(readonly refusal: Refusal) {
    super(`${refusal.code}: ${refusal.detail}`);
  }
}

/** For where a refusal is not expected: gives the data, or throws a `RefusalError`. */
export function unwrap<Data>(result: Result<Data>): Data {
  if (!result.ok) throw new RefusalError(result);
  return result.data;
}
