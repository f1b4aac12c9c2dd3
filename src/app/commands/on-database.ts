import type { z } from 'zod';
import type { Database } from '../../database/database.js';
import { type Derive, readSalt } from '../../database/salt.js';
import type { Ledger } from '../../ledger/ledger.js';
import type { Actor } from '../../protocol/access.js';
import { describeIssues } from '../../protocol/describe-issues.js';
import { Refusal } from '../../protocol/problems.js';
import { LocalBus } from '../../toolkit/bus/local-bus.js';
import { type Flags, readDatabaseAddress } from '../config/config.js';
import { connect } from '../start/connect.js';
import { createLedger } from '../start/create-ledger.js';

export const cli: Actor = { type: 'cli', id: 'cli', name: 'onrush' };

export function granted<Result>(result: Result | Refusal): Result {
  if (result instanceof Refusal) throw new Error(result.detail);
  return result;
}

export function checked<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input);
  return granted(result.success ? result.data : describeIssues(result.error.issues));
}

/** For a command, which needs no running server. */
export async function onDatabase<Result>(
  flags: Flags,
  { readOnly }: { readOnly: boolean },
  work: (database: Database, derive: Derive) => Promise<Result>,
): Promise<Result> {
  const address = readDatabaseAddress(flags);
  // Run in the wrong folder, a command must fail rather than set up a new database and do its work there.
  if (!readOnly) await (await connect(address, { readOnly: true })).close();
  const database = await connect(address, { readOnly });
  try {
    await database.ping();
    return await work(database, await readSalt(database));
  } finally {
    await database.close();
  }
}

/** Running processes poll the feed, and so hear of its changes without a bus. */
export const ledgerOn = (database: Database, derive: Derive): Ledger => createLedger(database, derive, new LocalBus());
