export type Rate =
  /** A token bucket, full at first. */
  | { perSecond: number; burst: number }
  /** A fixed window, which starts with the first use. */
  | { limit: number; windowSeconds: number };

export interface Limiter {
  /** Uses up one of the key's turns and gives 0, or else gives the milliseconds until it has one. Never fails. */
  take(key: string, rate: Rate): number | Promise<number>;
}
