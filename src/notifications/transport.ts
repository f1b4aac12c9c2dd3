import type { Event } from '../protocol/events.js';

export interface Failure {
  error: string;
  status: number | null;
  answer: string | null;
  /** It says more about the receiver than about these events. */
  unreachable: boolean;
}

/** One subscription's way of handing events over. */
export interface Transport {
  /** How many calls of `send` may be in flight. */
  readonly concurrency: number;
  /** Splits events into the groups that each go in one call. */
  pack(events: Event[]): Event[][];
  /** Gives nothing once the receiver has them. It fails only if `signal` aborts. */
  send(events: Event[], signal: AbortSignal): Promise<Failure | undefined>;
  /** The same, for an event that has failed before. */
  resend(event: Event, signal: AbortSignal): Promise<Failure | undefined>;
  close(): Promise<void>;
}
