import { bulkhead } from 'cockatiel';
import type { Connections, Purpose } from './connections.js';

/** The same database, with half of the connections of each purpose at most, rounded up. The rest are always the shop's. */
export function crowdShareOf(database: Connections, poolSizes: Record<Purpose, number>): Connections {
  const shareOf = (size: number) => bulkhead(Math.ceil(size / 2), Number.POSITIVE_INFINITY);
  const shares = new Map(Object.entries(poolSizes).map(([purpose, size]) => [purpose, shareOf(size)]));
  const within = <Result>(purpose: Purpose, work: () => Promise<Result>): Promise<Result> =>
    (shares.get(purpose) as ReturnType<typeof shareOf>).execute(work);
  return {
    query: (purpose, only) => within(purpose, () => database.query(purpose, only)),
    read: (statements) => within('read', () => database.read(statements)),
    snapshot: (purpose, work) => within(purpose, () => database.snapshot(purpose, work)),
    write: (purpose, work) => within(purpose, () => database.write(purpose, work)),
  };
}
