import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFolder, serveBy } from '../cli/scratch.js';
import { onrush } from '../cli/shell.js';
import { scrape } from '../support/metrics.js';
import { useOnrush } from '../support/running-onrush.js';
import { apiKey, runOnrush } from '../support/servers/onrush.js';
import { runtimePath } from '../support/servers/runtimes.js';

const { servers } = useOnrush();

test('Onrush runs on the chosen runtime, whether a test or a terminal starts it', async () => {
  const version = execFileSync(runtimePath(), ['--version'], { encoding: 'utf8' }).trim();
  const typed = await serveBy(`${onrush} serve`, scratchFolder(), { ONRUSH_API_KEY: apiKey });
  for (const server of [servers[0], typed])
    expect(Object.keys(await scrape(server)).join()).toContain(`nodejs_version_info{version="${version}"`);
});

const asBun = ['--import', 'data:text/javascript,process.versions.bun="1.5.0"'];

test.for(['serve', 'demo'])('onrush %s refuses to start on Bun, and leaves the data folder alone', async (command) => {
  const dataDir = scratchFolder();
  const { code, stderr } = await runOnrush([command], { dataDir, nodeFlags: asBun, env: { ONRUSH_PORT: '0' } });
  expect(stderr).toMatch(/^onrush: Onrush does not run on Bun.*Start it with Node\.js\.\n$/);
  expect(code).toBe(2);
  expect(readdirSync(dataDir)).toEqual([]);
});
