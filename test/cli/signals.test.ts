import { once } from 'node:events';
import { get } from 'node:http';
import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { scratchFolder, serveBy } from './scratch.js';
import { onrush } from './shell.js';

test('Ctrl-C stops the server with 0, also when it comes twice', async () => {
  const server = await serveBy(`${onrush} serve`, scratchFolder());
  server.signal('SIGINT');
  server.signal('SIGINT');
  expect(await server.exited).toMatchObject({ code: 0, stderr: expect.stringContaining('"stopped"') });
});

test("a connection that has sent nothing does not hold up the stop past Docker's ten seconds", async () => {
  const server = await serveBy(`${onrush} serve`, scratchFolder());
  const { hostname, port } = new URL(server.url);
  await once(
    connect(Number(port), hostname).on('error', () => {}),
    'connect',
  );
  // Connections are accepted in order, so the silent one is in once a later one has been answered.
  await once(
    get(`${server.url}/healthz`, { agent: false }, (answer) => answer.resume()),
    'close',
  );
  server.signal('SIGTERM');
  await expect.poll(server.isRunning, { timeout: 10_000 }).toBe(false);
});
