import { setTimeout as sleep } from 'node:timers/promises';
import { CircuitState, ConsecutiveBreaker, circuitBreaker, handleType } from 'cockatiel';
import { withinDeadline } from './within-deadline.js';

/** A server did not do what it was asked, or was not asked because its breaker is open. It may have done it anyway. */
export class DependencyDown extends Error {
  override readonly name = 'DependencyDown';
}

export interface DependencyOptions {
  name: string;
  /** The cheapest call that shows that the server works. */
  ping(): Promise<unknown>;
  /** For each call. Absent if the calls have deadlines of their own. */
  timeoutMs?: number;
  /** Whether a failure counts against the server. All do by default. The others reach the caller as they are. */
  isOutage?(error: unknown): boolean;
}

/** How long a caller that finds the breaker open waits for a new ping, in case the server is back. */
const glanceMs = 25;

/**
 * A server behind a time-out and a circuit breaker. One outage opens the breaker, and calls then fail within
 * milliseconds. Only a ping closes it again, so no caller's request is spent on finding out.
 */
export class Dependency {
  readonly name: string;
  /** Why the last ping failed, if it did. */
  fault: string | undefined;
  /** Follows each ping that is answered. If it throws, the server counts as down all the same. */
  admit: () => Promise<void> = async () => {};
  /** Hears why a call failed, which its caller may well get over in silence. */
  onFailure: (error: DependencyDown) => void = () => {};
  readonly #circuit = circuitBreaker(handleType(DependencyDown), {
    halfOpenAfter: 0,
    breaker: new ConsecutiveBreaker(1),
  });
  #down: DependencyDown | undefined;
  #checking: Promise<void> | undefined;
  #glance: Promise<void> | undefined;

  constructor(readonly options: DependencyOptions) {
    this.name = options.name;
  }

  get breakerOpen(): boolean {
    return this.#circuit.state !== CircuitState.Closed;
  }

  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.breakerOpen) {
      void this.check();
      await this.#glance;
      if (this.breakerOpen) throw this.#down;
    }
    return this.#execute(work).catch((error) => {
      if (error instanceof DependencyDown) this.onFailure(error);
      throw error;
    });
  }

  /** Pings the server, unless a ping is under way, and never fails. */
  check(): Promise<void> {
    if (!this.#checking) {
      this.#checking = this.#execute(() => this.options.ping().then(this.admit))
        .then(
          () => undefined,
          (error: Error) => error.message,
        )
        .then((fault) => {
          this.fault = fault;
          this.#checking = undefined;
        });
      this.#glance = Promise.race([this.#checking, sleep(glanceMs, undefined, { ref: false })]);
    }
    return this.#checking;
  }

  #execute<Result>(work: () => Promise<Result>): Promise<Result> {
    const { timeoutMs, isOutage = () => true } = this.options;
    return this.#circuit.execute(async () => {
      try {
        return await (timeoutMs === undefined ? work() : withinDeadline(work(), timeoutMs));
      } catch (error) {
        if (!isOutage(error)) throw error;
        this.#down = new DependencyDown(`${this.name} is not working: ${(error as Error).message}`);
        throw this.#down;
      }
    });
  }
}
