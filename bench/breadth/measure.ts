import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient } from '../../src/client/node.js';
import { apiKey, runOnrush, startOnrush } from '../../test/support/servers/onrush.js';
import { createTemporaryFolder } from '../../test/support/servers/temporary-folder.js';
import { clientProbes } from './client-calls.js';
import { itemsFile, setUpEvent } from './event.js';
import { eventProbes } from './event-calls.js';
import { type History, idOf } from './history.js';
import { type Probe, timeProbe } from './probe.js';
import { readProbes } from './reads.js';
import { openScreens } from './screens.js';
import { openSweeps } from './sweeps.js';

function commandProbes(databaseUrl: string, url: string, itemsPath: string): Probe[] {
  const command = (title: string, ...more: string[]): Probe => ({
    title: `CLI: onrush ${title}`,
    turns: 1,
    async run() {
      const { code, output } = await runOnrush([...title.split(' '), ...more], { databaseUrl });
      if (code !== 0) throw new Error(`onrush ${title} ended with ${code}: ${output.slice(0, 2000)}`);
    },
  });
  return [
    {
      title: 'CLI: onrush serve, start and stop',
      turns: 1,
      run: async () => (await startOnrush({ databaseUrl })).terminate(),
    },
    command('nodes'),
    command('keys list'),
    command('operators list'),
    command('items import', 'event', itemsPath),
    command('items export', 'event'),
    command('export entries --campaign', 'list'),
    command('export blocks'),
    command('verify-draw', `${url}/v1/campaigns/draw/draw`),
    command('rehearse', 'event', '--buyers', '2000', '--url', url),
    command('audit --campaign', idOf('campaign', 10)),
    command('audit'),
  ];
}

/** Milliseconds, by the probe's title. The audit comes after all changes, and fails the run unless it is clean. */
export async function measure(databaseUrl: string, history: History): Promise<Map<string, number>> {
  const times = new Map<string, number>();
  async function time(probes: Probe[]): Promise<void> {
    for (const probe of probes) times.set(probe.title, await timeProbe(probe));
  }
  const folder = createTemporaryFolder('breadth');
  const itemsPath = join(folder.path, 'items.csv');
  writeFileSync(itemsPath, itemsFile(history, 7000));
  const { url, terminate } = await startOnrush({ databaseUrl });
  try {
    const client = createClient({ url, token: apiKey });
    await time(await readProbes(url, history));
    await time(clientProbes(url, client, history));
    await setUpEvent(url, client, history);
    await time(eventProbes(url, client, history));
    const screens = await openScreens(url, client, history);
    await time(screens.probes).finally(screens.close);
    await time(commandProbes(databaseUrl, url, itemsPath));
  } finally {
    await terminate();
    folder.remove();
  }
  const sweeps = await openSweeps(databaseUrl);
  await time(sweeps.probes).finally(sweeps.close);
  return times;
}
