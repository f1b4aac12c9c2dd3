import { expect, onTestFinished, test, vi } from 'vitest';
import { Blocks } from '../../src/buyers/blocks.js';
import { migrate } from '../../src/database/migrate.js';
import { SimulatedDatabase } from './system/simulated-database.js';

test('a look for blocks that was answered late does not undo the block that came meanwhile', async () => {
  const database = new SimulatedDatabase(1000);
  onTestFinished(() => database.close());
  await migrate(database);
  const blocks = new Blocks(database);
  const query = database.query.bind(database);
  vi.spyOn(database, 'query').mockImplementationOnce(async (...call) => {
    const rows = await query(...call);
    await blocks.put('scalper', null);
    return rows;
  });
  await blocks.refresh();
  expect(blocks.exist).toBe(true);
});
