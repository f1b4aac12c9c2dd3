import { expect, test } from 'vitest';
import { eventually } from '../support/eventually.js';
import { runOnrush } from '../support/servers/onrush.js';
import { ownCluster } from './own-cluster.js';

test('`onrush nodes` prints a table, JSON, or an upstream of those that answer requests', async ({
  onTestFinished,
}) => {
  const { database, start } = await ownCluster(onTestFinished);
  const [api, worker] = await Promise.all([
    start({ ONRUSH_ADVERTISE: 'sales-1:80' }),
    start({ ONRUSH_ROLE: 'worker' }),
  ]);
  await eventually(() => api.shop.list('/v1/nodes'), [{}, {}]);
  const nodes = (...flags) => runOnrush(['nodes', ...flags], { databaseUrl: database.url });

  const [table, json, nginx] = await Promise.all([nodes(), nodes('--json'), nodes('--nginx')]);
  expect(table.stdout).toMatch(new RegExp(`^sales-1:80 +${api.server.pid} +all +\\d\\S+ +live +database ok$`, 'm'));
  expect(JSON.parse(json.stdout)).toContainEqual(expect.objectContaining({ pid: worker.server.pid, role: 'worker' }));
  expect(nginx.stdout.match(/server \S+/g)).toEqual(['server sales-1:80']);

  await api.server.terminate();
  expect(await nodes('--nginx')).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('No live') });
});
