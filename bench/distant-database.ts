// A database that is some way off. Run as a program, it is the proxy that delays each of the server's replies.
import { connect, createServer } from 'node:net';
import { launch, waitUntilReady } from '../test/support/servers/child-process.js';
import { findFreePort, loopback } from '../test/support/servers/free-port.js';

/** Gives the URL of the same database, with a round trip that takes this much longer. */
export async function startDistantDatabase(databaseUrl: string, distanceMs: number) {
  const url = new URL(databaseUrl);
  const port = String(await findFreePort());
  const proxy = launch(
    process.execPath,
    ['--import', 'tsx', import.meta.filename, port, url.port, String(distanceMs)],
    {
      cwd: import.meta.dirname,
    },
  );
  await waitUntilReady(proxy, async () => {
    if (!proxy.output().includes('listening')) throw new Error('The proxy is not listening.');
  });
  url.port = port;
  return { url: url.href, stop: proxy.kill };
}

if (process.argv[1] === import.meta.filename) {
  const [port, serverPort, distanceMs] = process.argv.slice(2).map(Number) as [number, number, number];
  createServer({ noDelay: true }, (client) => {
    const server = connect({ host: loopback, port: serverPort, noDelay: true });
    client.pipe(server);
    server.on('data', (reply) => setTimeout(() => client.write(reply), distanceMs));
    client.on('error', () => {}).on('close', () => server.destroy());
    server.on('error', () => {}).on('close', () => setTimeout(() => client.end(), distanceMs));
  }).listen(port, loopback, () => console.log('listening'));
}
