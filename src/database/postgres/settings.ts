import type { Purpose } from '../connections.js';
import { timeouts } from '../driver.js';
import { type Statement, statement } from '../statement.js';

const guards = {
  lock_timeout: timeouts.lockMs,
  statement_timeout: timeouts.roundTripMs,
  idle_in_transaction_session_timeout: timeouts.silentTransactionMs,
  jit: 'off',
  // The driver listens for one warning.
  client_min_messages: 'warning',
};

// A sale fills a table within seconds, long before the statistics notice. A plan that was kept from when the table
// was empty would scan it whole, so the ledger's connections are left no plan but an index probe.
const indexProbesOnly = {
  ...Object.fromEntries(
    ['seqscan', 'bitmapscan', 'sort', 'hashjoin', 'mergejoin', 'memoize'].map((step) => [`enable_${step}`, 'off']),
  ),
  plan_cache_mode: 'force_generic_plan',
};

const settings: Record<Purpose, object> = {
  write: { ...guards, ...indexProbesOnly },
  wait: { ...guards, ...indexProbesOnly },
  snapshot: { ...guards, ...indexProbesOnly },
  read: guards,
  // A limit that the owner has set for all would end a migration, or the wait for one.
  maintenance: { jit: 'off', lock_timeout: 0, statement_timeout: 0 },
};

/** Every value but `off` waits for the disk, and says how long to wait for standbys, which is the owner's choice. */
const durableCommit = "coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on')";

export function applySettings(purpose: Purpose, lastingFor: 'session' | 'transaction'): Statement {
  const values = Object.entries(settings[purpose]).map(([name, value]) => [name, `'${value}'`]);
  const calls = [...values, ['synchronous_commit', durableCommit]].map(
    ([name, value]) => `set_config('${name}', ${value}, ${lastingFor === 'transaction'})`,
  );
  return statement(`SELECT ${calls.join(', ')}`);
}

/** Not at the login, as a pooler would pass that name on to its clients that give none. */
export const nameSession = statement(
  "SELECT set_config('application_name', 'onrush', false) WHERE current_setting('application_name') = ''",
);
