import { afterAll, beforeAll, expect, inject, test, vi } from 'vitest';
import { openDatabase } from '../../../dist/database/open-database.js';
import { databaseLocks } from '../../../dist/toolkit/lock/database-locks.js';
import { createFreshDatabase, engine, type FreshDatabase } from '../../support/fresh-database.js';
import { describeLockContract, patiently } from '../lock-contract.js';

let fresh: FreshDatabase;

const connect = () =>
  openDatabase({ engine, url: fresh.url, path: fresh.url.slice('sqlite:'.length) }, { readOnly: false });

// The tests' processes share two pools, as a pool of SQLite's has a thread for each connection.
const pools = [];
let turn = 0;

beforeAll(async () => {
  if (inject('installCommand')) return;
  fresh = await createFreshDatabase();
  pools.push(await connect(), await connect());
});

afterAll(async () => {
  await Promise.all(pools.map((pool) => pool.close()));
  await fresh?.drop();
});

function open({ onTestFinished }) {
  const pool = pools[turn++ % pools.length];
  let reachable = true;
  const cutOff = () => {
    reachable = false;
  };
  const unlessCutOff = (method) =>
    vi.fn((...args) => (reachable ? pool[method](...args) : Promise.reject(new Error('Cut off'))));
  const database = { dialect: pool.dialect, query: unlessCutOff('query'), write: unlessCutOff('write') };
  onTestFinished(cutOff);
  return { locks: databaseLocks(database), database, cutOff };
}

describeLockContract({ open, remove: (name) => fresh.query(`DELETE FROM onrush_locks WHERE name = '${name}'`) });

test('a waiter only reads, and a release leaves no row', async (context) => {
  const [holder, waiter] = [open(context), open(context)];
  const lease = await holder.locks.acquire('quiet', patiently('ann'));
  expect(await waiter.locks.acquire('quiet', { owner: 'bob', waitMs: 200 })).toBeUndefined();
  expect(waiter.database.query).toHaveBeenCalled();
  expect(waiter.database.write).not.toHaveBeenCalled();
  await lease.release();
  expect(await fresh.query("SELECT owner FROM onrush_locks WHERE name = 'quiet'")).toEqual([]);
});
