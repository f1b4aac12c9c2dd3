import { expect, onTestFinished, test } from 'vitest';
import { fenceOf, Superseded } from '../../dist/database/fence.js';
import { currentFormat } from '../../dist/database/migrate.js';
import { statement } from '../../dist/database/statement.js';
import { createFreshDatabase } from '../support/fresh-database.js';
import { openAsOnrush } from '../support/open-database.js';

// A batch that waits for a campaign's lock has connections of its own.
test.each(['write', 'wait'] as const)('a later format stops the connections that %s', async (purpose) => {
  const { url, query, drop } = await createFreshDatabase();
  const database = await openAsOnrush({ url }, { readOnly: false });
  onTestFinished(() => database.close().then(drop));
  await query(`DROP TABLE ${fenceOf(currentFormat)}`);
  const change = statement('UPDATE onrush_settings SET version = version + 1');
  await expect(database.write(purpose, ({ commit }) => commit([change]))).rejects.toThrow(Superseded);
});
