import { prepareInsertNew } from '../database/bulk.js';
import type { Database } from '../database/database.js';
import { statement } from '../database/statement.js';
import { select } from '../database/table.js';
import { guesses } from './tables.js';

const burst = 5;
const turnMs = 60_000;

export class Throttled {
  constructor(readonly waitMs: number) {}
}

/** Comes before the password is checked, so that guesses sent at once count too. In the database, for every process. */
export function spendGuess(database: Database, id: string): Promise<Throttled | undefined> {
  const { dialect } = database;
  return database.crowd.write('write', async ({ run, commit }) => {
    const [, [bucket]] = await run([
      prepareInsertNew(dialect, guesses)([{ id, expiresAt: database.now() }]),
      select(guesses, `WHERE id = ? ${dialect.forUpdate}`, id),
    ]);
    const now = database.now();
    const fullAt = Math.max(now, bucket?.expiresAt ?? 0);
    const waitMs = fullAt - now - (burst - 1) * turnMs;
    if (waitMs > 0) return new Throttled(waitMs);
    await commit([statement(`UPDATE ${guesses.name} SET expires_at = ? WHERE id = ?`, fullAt + turnMs, id)]);
    return undefined;
  });
}
