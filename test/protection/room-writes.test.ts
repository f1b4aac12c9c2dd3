import { expect, test } from 'vitest';
import { times } from '../races/crowd.js';
import { flashSale, inSeconds, scheduled } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';
import { askPass, withRoom } from '../support/protection.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, database } = useOnrush();

test('asking for a position writes nothing, before the start or after it', async () => {
  await database.query('CREATE TABLE writes (made)');
  for (const table of ['onrush_rooms', 'onrush_arrivals', 'onrush_campaigns']) {
    for (const verb of ['INSERT', 'UPDATE']) {
      await database.query(
        `CREATE TRIGGER ${table}_${verb} BEFORE ${verb} ON ${table} BEGIN INSERT INTO writes VALUES (1); END`,
      );
    }
  }
  const countWrites = async () => (await database.query('SELECT count(*) AS count FROM writes'))[0].count;
  const sale = await shop.create(flashSale({ ...scheduled(), ...withRoom(1) }));
  async function writesOfAsking() {
    const before = await countWrites();
    await times(30, (place) => askPass(buyer(place), sale));
    return (await countWrites()) - before;
  }

  expect(await writesOfAsking()).toBeGreaterThan(30);
  expect(await writesOfAsking()).toBe(0);
  await bodyOf(shop.edit(sale, { startsAt: inSeconds(-1) }));
  // The start itself is written.
  await expect.poll(async () => (await askPass(buyer(0), sale)).body.state).not.toBe('not_started');
  expect(await writesOfAsking()).toBe(0);
});
