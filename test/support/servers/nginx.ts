import { chmodSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch } from './child-process.js';
import { findFreePort, loopback } from './free-port.js';
import { type HttpServer, waitForReadyz } from './http-server.js';
import { programPath } from './programs.js';
import { createTemporaryFolder } from './temporary-folder.js';

export const gatewayFolder = join(import.meta.dirname, '../../../deploy/nginx');

/** Runs the gateway of deploy/ as it is, but for its port and its upstream. */
export async function startGateway(upstream: string): Promise<HttpServer> {
  const { path, remove } = createTemporaryFolder('nginx');
  const port = await findFreePort();
  // Under root, its workers run as nobody.
  chmodSync(path, 0o755);
  cpSync(gatewayFolder, path, { recursive: true });
  writeFileSync(join(path, 'upstream.conf'), upstream);
  writeFileSync(join(path, 'listen.conf'), `listen ${loopback}:${port};`);
  const child = launch(programPath('nginx'), ['-p', path, '-c', join(path, 'nginx.conf'), '-g', 'daemon off;']);
  void child.exited.then(remove);
  return waitForReadyz(child, port);
}
