// The procedures of docs/backup-and-upgrade.md.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../cli/scratch.js';
import { times } from '../races/crowd.js';
import { redPacket } from '../support/campaigns.js';
import { eventually } from '../support/eventually.js';
import { engine } from '../support/fresh-database.js';
import { startGateway } from '../support/servers/nginx.js';
import { runOnrush } from '../support/servers/onrush.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';
import { released } from './released.js';
import { startSales } from './traffic.js';
import { freshDatabase, own, startNew, startOld, useReleased } from './versions.js';

useReleased();

if (engine === 'sqlite')
  test('one node is backed up by the new version, upgraded, and taken back', async () => {
    const database = await freshDatabase();
    const old = await startOld(database);
    const packet = await old.shop.create(redPacket());
    const share = await old.shop.win(packet, { buyerId: 'before' });
    await old.server.terminate();
    const file = join(scratchFolder(), 'before-upgrade.db');
    const backup = await runOnrush(['backup', file], { databaseUrl: database.url });
    expect(backup).toMatchObject({ code: 0, stdout: expect.stringContaining('older format') });
    await (await startNew(database)).shop.win(packet, { buyerId: 'after' });
    expect(await runOnrush(['audit'], { databaseUrl: database.url })).toMatchObject({ code: 0 });

    const restored = await freshDatabase();
    copyFileSync(file, restored.url.slice('sqlite:'.length));
    const { shop } = await startOld(restored);
    expect(await shop.list('/v1/orders')).toEqual([share]);
    await shop.win(packet, { buyerId: 'after' });
    expect(await shop.read('/v1/audit')).toEqual({ ok: true, problems: [] });
  });

if (engine !== 'sqlite')
  describe('behind the gateway', () => {
    skipWithoutPackage('nginx-light');

    test('two nodes are upgraded under traffic, which gets wins or 503, and no win is lost', async () => {
      const database = await freshDatabase();
      const env = { ONRUSH_TRUST_PROXY: 'loopback' };
      const olds = await times(2, () => startOld(database, { env }));
      await eventually(() => olds[0].shop.read('/v1/nodes'), { data: [{ live: true }, { live: true }] });
      const { stdout: upstream } = await runOnrush(['nodes', '--nginx'], { databaseUrl: database.url });
      const gateway = own(await startGateway(upstream));
      const sales = await startSales({ ...gateway, ...released });

      await Promise.all(olds.map(({ server }) => server.terminate()));
      await sales.failuresGoOn();
      await Promise.all(olds.map(({ server }) => startNew(database, { env, port: Number(new URL(server.url).port) })));
      await sales.winsGoOn();

      expect(new Set((await sales.stop()).map(({ status }) => status))).toEqual(new Set([201, 503]));
      await sales.expectNoWinLost(gateway);
    });
  });
