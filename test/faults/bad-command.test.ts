import { expect } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { claimsOf } from '../support/entries.js';
import { refuseOrdersOf } from './obstacles.js';
import { expectCleanAudit, test } from './own-database.js';
import { claimOnNewConnection } from './raw-claims.js';

test.for([
  ['a trigger', 500, 'error', (database) => refuseOrdersOf(database, 'bad', 'INSERT')],
  [
    'a unique index',
    503,
    'warn',
    (database) => database.query('CREATE UNIQUE INDEX one_each ON onrush_orders (channel)'),
  ],
])(
  'a claim that %s rejects fails alone with %d, and the rest of its batch wins',
  async ([, status, level, obstruct], { start, database }) => {
    const { server, shop, buyer } = await start();
    const sale = await shop.create(flashSale({ stock: 100 }));
    await buyer().win(sale, { channel: 'taken' });
    await obstruct(database);

    const claims = claimsOf(20).with(13, { buyerId: 'bad', channel: 'taken' });
    const statuses = await claimOnNewConnection(server, sale, claims);
    expect(statuses).toEqual(Array(20).fill(201).with(13, status));
    expect(await shop.stock(sale)).toEqual({ available: 80, held: 20, sold: 0 });
    await expect.poll(server.output).toMatch(new RegExp(`"level":"${level}".*"requestId"`));
    await expectCleanAudit(shop);
  },
);
