import { join } from 'node:path';
import { connect } from 'amqplib';
import { launch, runToSuccess } from './child-process.js';
import { findFreePort, loopback } from './free-port.js';
import { programPath } from './programs.js';
import { startThrowawayServer, type ThrowawayServer } from './throwaway-server.js';

export function startRabbitmq(): Promise<ThrowawayServer> {
  return startThrowawayServer('rabbitmq', async (folder, port) => {
    const url = `amqp://guest:guest@${loopback}:${port}`;
    const env = {
      PATH: process.env.PATH,
      LANG: 'C.UTF-8',
      HOME: folder,
      ERL_EPMD_ADDRESS: loopback,
      ERL_EPMD_PORT: String(await findFreePort()),
      RABBITMQ_NODENAME: `onrush-${port}@localhost`,
      RABBITMQ_NODE_IP_ADDRESS: loopback,
      RABBITMQ_NODE_PORT: String(port),
      RABBITMQ_DIST_PORT: String(await findFreePort()),
      RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS: '-kernel inet_dist_use_interface {127,0,0,1}',
      RABBITMQ_MNESIA_BASE: join(folder, 'data'),
      RABBITMQ_LOG_BASE: folder,
      RABBITMQ_LOGS: '-',
      // These files do not exist. Naming them keeps the machine's own configuration out.
      RABBITMQ_CONF_ENV_FILE: join(folder, 'rabbitmq-env.conf'),
      RABBITMQ_CONFIG_FILE: join(folder, 'rabbitmq.conf'),
      RABBITMQ_ADVANCED_CONFIG_FILE: join(folder, 'advanced.config'),
      RABBITMQ_ENABLED_PLUGINS_FILE: join(folder, 'enabled_plugins'),
    };
    const options = { cwd: folder, env };
    return {
      url,
      steps: [
        // Finding no port mapper, Erlang would start one as a daemon that outlives the broker.
        {
          launch: () => launch(programPath('epmd'), [], options),
          probe: () => runToSuccess(programPath('epmd'), ['-names'], options),
        },
        {
          launch: () => launch(programPath('rabbitmq-server'), [], options),
          probe: async () => (await connect(url, { timeout: 5000 })).close(),
        },
      ],
    };
  });
}
