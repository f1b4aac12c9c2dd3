import type { Database } from '../database/database.js';
import { DatabaseError, DatabaseSilent } from '../database/database-error.js';
import { Dependency, DependencyDown } from './dependency.js';

/** Puts the database behind a breaker. Only silence opens it: a database that is plainly gone fails fast by itself. */
export function guardDatabase(database: Database): Dependency {
  const dependency = new Dependency({
    name: 'database',
    ping: () => database.ping(),
    isOutage: (error) => error instanceof DatabaseSilent,
  });
  database.guard = (work) =>
    dependency.run(work).catch((error) => {
      throw error instanceof DependencyDown ? new DatabaseError('unavailable', error.message) : error;
    });
  return dependency;
}
