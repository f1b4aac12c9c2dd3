import { expect, onTestFinished, test } from 'vitest';
import { startProxy } from '../faults/proxy.js';
import { flashSale } from '../support/campaigns.js';
import { callersOf } from '../support/client.js';
import { openSocket, watch } from '../support/live-socket.js';
import { startProcess } from '../support/running-onrush.js';
import { startPostgres } from '../support/servers/postgres.js';
import { skipWithoutPackage } from '../support/skip-without-package.js';

skipWithoutPackage('postgresql');

test('a socket outlasts an outage of the database, and then hears what it missed', async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  const proxy = await startProxy(postgres.url);
  onTestFinished(proxy.close);
  const [direct, cutOff] = await Promise.all([startProcess(postgres.url), startProcess(proxy.url)]);
  onTestFinished(() => Promise.all([direct.kill(), cutOff.kill()]));
  const { shop, buyer } = callersOf(direct);
  const sale = await shop.create(flashSale());
  const [live, newcomer] = [await watch(cutOff, sale, 'alice'), await openSocket(cutOff)];

  proxy.close();
  const order = await buyer('alice').win(sale);
  newcomer.send({ type: 'subscribe', campaignId: sale.id });
  await newcomer.hears({ type: 'error', code: 'unavailable', campaignId: sale.id });

  await proxy.open();
  await live.hears({ type: 'order', order });
  await live.hears({ type: 'stock', items: [{ held: 1 }] });
  newcomer.send({ type: 'subscribe', campaignId: sale.id });
  await newcomer.hears({ type: 'snapshot', campaign: { items: [{ held: 1 }] } });
  expect(cutOff.output()).not.toContain('"level":"error"');
}, 120_000);
