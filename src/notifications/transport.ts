import type { Event } from '../protocol/events.js';

export interface Failure {
  error: string;
  status: number | null;
  answer: string | null;
  /** It says more about the receiver than about these events. */
  unreachable: boolean;
}

/** Nothing, if the receiver has the event. */
export type Outcome =
  | (Failure & {
      /** The events reached it, so it may have failed on their account. */
      arrived?: boolean;
      /** It has asked not to be called for this long. */
      retryAfterMs?: number;
    })
  | undefined;

export const unanswered = (error: string, unreachable: boolean): Failure => ({
  error,
  status: null,
  answer: null,
  unreachable,
});

/** One subscription's way of handing events over. */
export interface Transport {
  /** How many calls may be in flight. */
  readonly concurrency: number;
  /** Each call of `send` must end before the next begins. */
  readonly ordered: boolean;
  /** Splits events into the groups that each go in one call. */
  pack(events: Event[]): Event[][];
  /** Gives the outcome of each. It fails only if `signal` aborts. */
  send(events: Event[], signal: AbortSignal): Promise<Outcome[]>;
  /** The same, for an event that has failed before. */
  resend(event: Event, signal: AbortSignal): Promise<Outcome>;
  close(): Promise<void>;
}
