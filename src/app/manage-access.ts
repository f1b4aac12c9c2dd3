import type { z } from 'zod';
import { readSalt } from '../database/salt.js';
import { describeIssues } from '../http/failures.js';
import { type AccessControl, createAccessControl } from '../operators/access-control.js';
import {
  type Actor,
  accessLimits,
  type KeyView,
  type LinkView,
  newKey,
  newOperator,
  type OperatorView,
} from '../protocol/access.js';
import { Refusal } from '../protocol/problems.js';
import { type Flags, readDatabaseAddress } from './config.js';
import { connect } from './connect.js';

const cli: Actor = { type: 'cli', id: 'cli', name: 'onrush' };

function granted<Result>(result: Result | Refusal): Result {
  if (result instanceof Refusal) throw new Error(result.detail);
  return result;
}

function checked<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input);
  return granted(result.success ? result.data : describeIssues(result.error.issues));
}

/** Needs no running server. */
async function withAccess<Result>(flags: Flags, work: (access: AccessControl) => Promise<Result>): Promise<Result> {
  const address = readDatabaseAddress(flags);
  // Run in the wrong folder, a command must fail rather than set up a new database and make its key there.
  await (await connect(address, { readOnly: true })).close();
  const database = await connect(address, { readOnly: false });
  try {
    await database.ping();
    return await work(createAccessControl(database, await readSalt(database)));
  } finally {
    await database.close();
  }
}

export const createKey = (flags: Flags, given: object): Promise<KeyView & { secret: string }> =>
  withAccess(flags, async ({ keys, activity }) => {
    const key = granted(await keys.create(checked(newKey, given)));
    await activity.record(cli, 'createKey', `keys/${key.id}`, given);
    return key;
  });

export const listKeys = (flags: Flags): Promise<KeyView[]> =>
  withAccess(flags, async ({ keys }) => (await keys.list({ limit: accessLimits.keys })).data);

export const revokeKey = (flags: Flags, id: string): Promise<void> =>
  withAccess(flags, async ({ keys, activity }) => {
    granted(await keys.revoke(id));
    await activity.record(cli, 'revokeKey', `keys/${id}`, {});
  });

const operatorsOf = async ({ accounts }: AccessControl): Promise<OperatorView[]> =>
  (await accounts.list({ limit: accessLimits.operators })).data;

export const listOperators = (flags: Flags): Promise<OperatorView[]> => withAccess(flags, operatorsOf);

/** For the named operator, or else for the first owner. */
export const createLink = (flags: Flags, name?: string): Promise<LinkView> =>
  withAccess(flags, async (access) => {
    const { accounts, activity } = access;
    const wanted = name === undefined ? undefined : checked(newOperator.pick({ name: true }), { name }).name;
    const id = (await operatorsOf(access)).find((operator) => operator.name === wanted)?.id;
    if (wanted && !id) throw new Error('No operator has this name. `onrush operators list` shows them.');
    const link = granted(await (id ? accounts.linkFor(id, cli.id) : accounts.linkForFirstOwner(cli.id)));
    await activity.record(cli, 'createLink', id ? `operators/${id}` : 'operators', {});
    return link;
  });
