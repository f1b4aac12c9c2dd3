import { type AccessControl, createAccessControl } from '../../operators/access-control.js';
import {
  accessLimits,
  type KeyView,
  type LinkView,
  newKey,
  newOperator,
  type OperatorView,
} from '../../protocol/access.js';
import type { Flags } from '../config/config.js';
import { checked, cli, granted, onDatabase } from './on-database.js';

const withAccess = <Result>(flags: Flags, work: (access: AccessControl) => Promise<Result>): Promise<Result> =>
  onDatabase(flags, { readOnly: false }, (database, derive) => work(createAccessControl(database, derive)));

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
    const name = await activity.nameOf(`keys/${id}`);
    granted(await keys.revoke(id));
    await activity.record(cli, 'revokeKey', `keys/${id}`, {}, name);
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
