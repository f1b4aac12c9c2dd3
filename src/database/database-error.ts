/**
 * - `conflict`: lost a race (deadlock, duplicate key). Nothing was written; running again may succeed.
 * - `locked`: gave up waiting for a lock or a connection. Nothing was written.
 * - `unavailable`: no answer, or the database cannot work. A commit that was sent may have happened.
 * - `rejected`: the statement is at fault. Nothing was written; running it again will fail again.
 */
export type Fault = 'conflict' | 'locked' | 'unavailable' | 'rejected';

/** Keeps the driver's message alone: its other fields can hold the values of a statement or a password. */
export class DatabaseError extends Error {
  override readonly name = 'DatabaseError';

  constructor(
    readonly fault: Fault,
    message: string,
  ) {
    super(message);
  }
}

/** The database kept silent until a deadline, so the next caller would probably wait as long. */
export class DatabaseSilent extends DatabaseError {
  constructor() {
    super('unavailable', 'The database did not answer in time');
  }
}

export const faultOf = (error: unknown): Fault | undefined =>
  error instanceof DatabaseError ? error.fault : undefined;
