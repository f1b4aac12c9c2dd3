import { randomUUID } from 'node:crypto';
import type { LockDriver, LockRequest } from './lock-driver.js';

const renewalsPerLease = 4;
const renewalRetryMs = 250;
/** The holder lets go this much sooner than the server does, for clocks that differ and timers that are late. */
const marginMs = 200;

// Made once: an abort would otherwise take a stack trace for every release.
const lockLost = new DOMException('The lock is no longer held', 'AbortError');

/**
 * One owner's time with one lock, from its first attempt until the lock is given back or lost. All of that owner's
 * attempts and leases share it. Once it has ended it has no timer, and no late answer starts one.
 */
export class LockState {
  /** Attempts under way and leases not yet released. */
  users = 0;
  /** Counts the signs that another attempt is worth making. */
  wakings = 0;
  readonly sleepers = new Set<() => void>();
  readonly #request: LockRequest;
  #state: 'waiting' | 'held' | 'ended' = 'waiting';
  #taking: Promise<boolean> | undefined;
  #leftNothing = true;
  #safeUntilMs = 0;
  #renewal: NodeJS.Timeout | undefined;
  #lapse: NodeJS.Timeout | undefined;
  #lost: AbortController | undefined;

  constructor(
    readonly driver: LockDriver,
    name: string,
    readonly onEnd: () => void,
  ) {
    this.#request = driver.request(name, randomUUID(), () => this.#wake());
  }

  /** Made on demand, as most short leases never look at it. */
  get lost(): AbortSignal {
    this.endIfLapsed();
    this.#lost ??= new AbortController();
    if (this.#state === 'ended') this.#lost.abort(lockLost);
    return this.#lost.signal;
  }

  get ended(): boolean {
    return this.#state === 'ended';
  }

  /** After a freeze of this process, other code may run before the timer that would end the lease. */
  endIfLapsed(): void {
    if (this.#state === 'held' && performance.now() >= this.#safeUntilMs) void this.end();
  }

  take(): Promise<boolean> {
    if (this.#state !== 'waiting') return Promise.resolve(this.#state === 'held');
    this.#taking ??= this.#ask().finally(() => {
      this.#taking = undefined;
    });
    return this.#taking;
  }

  /** Never fails. */
  async end(): Promise<void> {
    if (this.#state === 'ended') return;
    this.#state = 'ended';
    clearTimeout(this.#renewal);
    clearTimeout(this.#lapse);
    this.onEnd();
    this.#lost?.abort(lockLost);
    if (this.#taking) await this.#taking.catch(() => {});
    if (!this.#leftNothing) await this.#request.withdraw().catch(() => {});
  }

  async #ask(): Promise<boolean> {
    const askedAtMs = performance.now();
    this.#leftNothing = false;
    const taken = await this.#request.take();
    this.#leftNothing = !taken && !this.driver.keepsLine;
    if (!taken || this.#state === 'ended') return false;
    this.#state = 'held';
    this.#extend(askedAtMs);
    this.#wake();
    return true;
  }

  #extend(askedAtMs: number): void {
    const { leaseMs } = this.driver;
    this.#safeUntilMs = askedAtMs + leaseMs - marginMs;
    const tookMs = Math.ceil(performance.now() - askedAtMs);
    clearTimeout(this.#lapse);
    this.#lapse = setTimeout(() => this.end(), Math.max(0, leaseMs - marginMs - tookMs)).unref();
    this.#renewIn(Math.max(0, leaseMs / renewalsPerLease - tookMs));
  }

  #renewIn(delayMs: number): void {
    this.#renewal = setTimeout(async () => {
      const askedAtMs = performance.now();
      const kept = await this.#request.renew().catch(() => undefined);
      if (this.#state === 'ended') return;
      if (kept === undefined) this.#renewIn(renewalRetryMs);
      else if (kept) this.#extend(askedAtMs);
      else void this.end();
    }, delayMs).unref();
  }

  #wake(): void {
    this.wakings++;
    for (const wake of this.sleepers) wake();
  }
}
