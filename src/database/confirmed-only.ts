/**
 * Keeps a process from telling what a failover could take back, or what a standby has not caught up with.
 *
 * A primary hides a commit until its synchronous standby has it. But if the primary restarts meanwhile, or the session
 * is ended, the commit shows all the same. So each new connection first commits something itself. The log is one
 * sequence, so the standby then has all that came before. On a standby that commit fails, and nothing is read there.
 *
 * When a change gets no answer, the other connections are not used again. They could show that change, or lead to a
 * server that is no longer the primary.
 */
import { faultOf } from './database-error.js';
import { type Connection, type Driver, timeouts } from './driver.js';
import { statement } from './statement.js';

export function confirmedOnly(driver: Driver): Driver {
  const { beginWrite, changeNothing } = driver.dialect;
  if (!changeNothing) return driver;
  // While the standby is away, this lock lets only one session wait for it. Such a session outlives its connection.
  const takeTurn = 'SELECT 1 FROM onrush_salt WHERE id = 1 FOR UPDATE';
  const confirmation = [beginWrite, takeTurn, ...changeNothing, 'COMMIT'].map((sql) => statement(sql));
  let doubts = 0;

  async function confirm(connection: Connection): Promise<void> {
    const deadline = setTimeout(() => connection.close(), timeouts.connectMs);
    try {
      await connection.run(confirmation);
    } catch (error) {
      await connection.close();
      throw error;
    } finally {
      clearTimeout(deadline);
    }
  }

  function noteDoubt(error: unknown): never {
    if (faultOf(error) === 'unavailable') doubts++;
    throw error;
  }

  return {
    ...driver,
    async connect(purpose) {
      const connection = await driver.connect(purpose);
      const doubtsBefore = doubts;
      await confirm(connection);
      const writes = purpose === 'write' || purpose === 'wait';
      return {
        get alive() {
          return connection.alive && doubts === doubtsBefore;
        },
        // What is sent on a closed connection, such as a rollback, leaves no doubt.
        run: (statements) =>
          writes && connection.alive ? connection.run(statements).catch(noteDoubt) : connection.run(statements),
        close: () => connection.close(),
      };
    },
  };
}
