import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Certificate } from './certificate.js';
import { launch } from './child-process.js';
import { findFreePort, loopback } from './free-port.js';
import { programPath } from './programs.js';
import { startThrowawayServer, type ThrowawayServer } from './throwaway-server.js';

export interface ZookeeperServer extends ThrowawayServer {
  /** Serves TLS, if the server was given a certificate. */
  securePort: number;
  /** One of the server's four-letter commands. */
  ask(word: string): Promise<string>;
}

const javaOptions = '-Xmx64m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData'.split(' ');
// Debian's jar does not name all the parts of Netty that TLS needs.
const jars = ['zookeeper', 'slf4j-nop', 'netty-codec', 'netty-resolver', 'netty-transport-native-unix-common'];
const classPath = jars.map((name) => `/usr/share/java/${name}.jar`).join(':');

export async function startZookeeper({ certificate }: { certificate?: Certificate } = {}): Promise<ZookeeperServer> {
  const securePort = await findFreePort();
  let port = 0;

  function ask(word: string): Promise<string> {
    const socket = connect({ host: loopback, port, timeout: 5000 });
    socket.on('timeout', () => socket.destroy(new Error('ZooKeeper did not answer'))).write(word);
    return text(socket);
  }

  const server = await startThrowawayServer('zookeeper', async (folder, freePort) => {
    port = freePort;
    const [file, keyStore] = [join(folder, 'zoo.cfg'), join(folder, 'keys.pem')];
    if (certificate) writeFileSync(keyStore, `${readFileSync(certificate.key)}${readFileSync(certificate.cert)}`);
    const settings = {
      dataDir: folder,
      clientPortAddress: loopback,
      clientPort: port,
      tickTime: 250,
      maxClientCnxns: 0,
      forceSync: 'no',
      preAllocSize: 1024,
      'admin.enableServer': false,
      '4lw.commands.whitelist': '*',
      ...(certificate && {
        secureClientPortAddress: loopback,
        secureClientPort: securePort,
        serverCnxnFactory: 'org.apache.zookeeper.server.NettyServerCnxnFactory',
        'ssl.keyStore.location': keyStore,
        'ssl.clientAuth': 'none',
      }),
    };
    const lines = Object.entries(settings).map(([name, value]) => `${name}=${value}\n`);
    writeFileSync(file, lines.join(''));
    const args = [...javaOptions, '-cp', classPath, 'org.apache.zookeeper.server.ZooKeeperServerMain', file];
    return {
      url: `zookeeper://${loopback}:${port}`,
      steps: [
        {
          launch: () => launch(programPath('java'), args, { cwd: folder }),
          probe: async () => assert.match(await ask('srvr'), /Mode: standalone/),
        },
      ],
    };
  });
  return { ...server, securePort, ask };
}
