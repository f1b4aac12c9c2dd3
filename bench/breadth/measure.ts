import { runOnrush, startOnrush } from '../../test/support/servers/onrush.js';
import { clientProbes } from './client-calls.js';
import { type History, idOf } from './history.js';
import { type Probe, timeProbe } from './probe.js';
import { readProbes } from './reads.js';
import { openSweeps } from './sweeps.js';

function commandProbes(databaseUrl: string): Probe[] {
  const command = (title: string, ...more: string[]): Probe => ({
    title: `CLI: onrush ${title}`,
    once: true,
    async run() {
      const { code, output } = await runOnrush([...title.split(' '), ...more], { databaseUrl });
      if (code !== 0) throw new Error(`onrush ${title} ended with ${code}: ${output.slice(0, 2000)}`);
    },
  });
  return [
    {
      title: 'CLI: onrush serve, start and stop',
      once: true,
      run: async () => (await startOnrush({ databaseUrl })).terminate(),
    },
    command('nodes'),
    command('keys list'),
    command('operators list'),
    command('audit --campaign', idOf('campaign', 10)),
    command('audit'),
  ];
}

/** Milliseconds, by the probe's title. The audit comes last, and fails the run unless it is clean. */
export async function measure(databaseUrl: string, history: History): Promise<Map<string, number>> {
  const times = new Map<string, number>();
  async function time(probes: Probe[]): Promise<void> {
    for (const probe of probes) times.set(probe.title, await timeProbe(probe));
  }
  const server = await startOnrush({ databaseUrl });
  try {
    await time(await readProbes(server.url, history));
    await time(clientProbes(server.url, history));
  } finally {
    await server.terminate();
  }
  const sweeps = await openSweeps(databaseUrl);
  await time(sweeps.probes).finally(sweeps.close);
  await time(commandProbes(databaseUrl));
  return times;
}
