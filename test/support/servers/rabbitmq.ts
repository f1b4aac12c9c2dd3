import { writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { connect, credentials } from 'amqplib';
import type { Certificate } from './certificate.js';
import { type LaunchOptions, launch, runToSuccess } from './child-process.js';
import { findFreePort, loopback } from './free-port.js';
import { programPath } from './programs.js';
import { startThrowawayServer, type ThrowawayServer } from './throwaway-server.js';

export interface RabbitmqServerOptions {
  password?: string;
  /** Adds a TLS listener beside the plain one. */
  certificate?: Certificate;
}

export interface RabbitmqServer extends ThrowawayServer {
  /** Answers only if a certificate was given. */
  tlsUrl: string;
  /** Runs rabbitmqctl. */
  control(...args: string[]): Promise<unknown>;
}

/** The broker's settings, as Erlang terms. */
function toAdvancedConfig(password: string, tlsPort: number, certificate?: Certificate): string {
  const settings = [`{default_pass, <<${Buffer.from(password).join(',')}>>}`];
  if (certificate) {
    settings.push(`{ssl_listeners, [{"${loopback}", ${tlsPort}}]}`);
    settings.push(`{ssl_options, [{certfile, "${certificate.cert}"}, {keyfile, "${certificate.key}"}]}`);
  }
  return `[{rabbit, [${settings.join(', ')}]}].\n`;
}

export async function startRabbitmq({
  password = 'guest',
  certificate,
}: RabbitmqServerOptions = {}): Promise<RabbitmqServer> {
  const account = `guest:${encodeURIComponent(password)}@${loopback}`;
  const tlsPort = await findFreePort();
  let options: LaunchOptions = {};

  const server = await startThrowawayServer('rabbitmq', async (folder, port) => {
    const url = `amqp://${account}:${port}`;
    const env = {
      // The broker's scripts take the first Erlang that they find.
      PATH: [dirname(programPath('epmd')), process.env.PATH].join(delimiter),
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
      RABBITMQ_ADVANCED_CONFIG_FILE: join(folder, 'advanced.config'),
      // These files do not exist. Naming them keeps the machine's own configuration out.
      RABBITMQ_CONF_ENV_FILE: join(folder, 'rabbitmq-env.conf'),
      RABBITMQ_CONFIG_FILE: join(folder, 'rabbitmq.conf'),
      RABBITMQ_ENABLED_PLUGINS_FILE: join(folder, 'enabled_plugins'),
    };
    writeFileSync(env.RABBITMQ_ADVANCED_CONFIG_FILE, toAdvancedConfig(password, tlsPort, certificate));
    options = { cwd: folder, env };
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
          probe: async () =>
            (await connect(url, { timeout: 5000, credentials: credentials.plain('guest', password) })).close(),
        },
      ],
    };
  });
  return {
    ...server,
    tlsUrl: `amqps://${account}:${tlsPort}`,
    control: (...args) => runToSuccess(join(dirname(programPath('rabbitmq-server')), 'rabbitmqctl'), args, options),
  };
}
