import { configSettings, type Setting } from '../../src/app/config/config-settings.js';
import { code, table } from './markdown.js';

const rows = Object.values<Setting>(configSettings).map(({ variable, flag, help, byDefault = 'none' }) => [
  `${code(variable)}, ${code(flag.replace(/ .*/, ''))}`,
  help,
  byDefault,
]);

export const settings = `# Settings

A flag overrides its variable. A wrong or empty value stops the start. Other settings
[change while Onrush runs](../big-event.md).

${table(['Variable, flag', 'Meaning', 'Default'], rows)}

## Server URLs

\`\`\`text
sqlite:PATH
postgres://USER:PASSWORD@HOST:5432/DATABASE
mysql://USER:PASSWORD@HOST:3306/DATABASE
redis://USER:PASSWORD@HOST:6379/DB
redis+sentinel://:PASSWORD@HOST:26379,HOST:26379/MASTER/DB?sentinelPassword=PASSWORD
redis+cluster://:PASSWORD@HOST:6379,HOST:6379
amqp://USER:PASSWORD@HOST:5672/VHOST
zookeeper://USER:PASSWORD@HOST:2181,HOST:2181/PATH
\`\`\`

- Percent-encode special characters in a password. Credentials, ports, \`DB\`, \`VHOST\` and ZooKeeper's \`PATH\` are optional.
- An unknown option or a wrong password stops the start. RabbitMQ's options are \`heartbeat\`, \`frameMax\` and \`channelMax\`.
- For TLS, write \`rediss\`, \`amqps\` or \`zookeepers\`. For a private authority, set \`NODE_EXTRA_CA_CERTS\` to its PEM file.
- In ZooKeeper, the first credentials own the node \`PATH/onrush-ID\`. Delete the node to change them.

## PostgreSQL's options

Example: \`?sslmode=verify-full&sslrootcert=/etc/onrush/ca.pem\`

| Option | Meaning |
|---|---|
| \`sslmode\` | \`disable\` is the default. \`verify-full\` checks the certificate and host name. **So do \`prefer\`, \`require\` and \`verify-ca\`**, unlike in \`psql\`. \`no-verify\` uses TLS with no check |
| \`uselibpqcompat=true\` | Makes \`require\` and \`verify-ca\` behave as in \`psql\` |
| \`sslrootcert\` | The authority's PEM file, or \`system\` for those that Node trusts |
| \`sslcert\`, \`sslkey\` | A client certificate's PEM files |
| \`ssl\` | \`true\` means \`verify-full\`; also \`1\`, \`0\` and \`no-verify\` |
| \`pgbouncer=true\` | Set it behind any pooler but PgBouncer, which Onrush detects |
| \`channel_binding\`, \`sslnegotiation\`, \`host\`, \`port\`, \`user\`, \`password\`, \`options\`, \`application_name\` | As in \`psql\` |

## MySQL's options

By default Onrush uses TLS if the server offers it, and does not check the certificate. On an untrusted network, add
\`?ssl-mode=VERIFY_IDENTITY&ssl-ca=/etc/onrush/ca.pem\`.

| Option | Meaning |
|---|---|
| \`ssl-mode\` | \`DISABLED\`, \`PREFERRED\` (the default), \`REQUIRED\`, \`VERIFY_CA\` or \`VERIFY_IDENTITY\`, as in the \`mysql\` client |
| \`ssl-ca\` | The PEM file of the only authority to trust. With it, \`REQUIRED\` means \`VERIFY_CA\` |
| \`ssl-cert\`, \`ssl-key\` | A client certificate's PEM files. With these or \`ssl-ca\`, the default mode is \`VERIFY_IDENTITY\` |
| \`ssl\` | Replaces those four: \`true\`, \`false\`, or the \`mysql2\` driver's JSON. \`{"rejectUnauthorized":true}\` means \`VERIFY_IDENTITY\` |
| \`socketPath\` | A Unix socket. The default mode is then \`DISABLED\` |
| \`allowPublicKeyRetrieval=false\` | Without TLS, never fetch the key that encrypts the password. MySQL needs it for the first login after a restart |
| \`enableCleartextPlugin=true\` | Sends the password itself, for LDAP or PAM. Use a verified certificate |
| \`charset=utf8mb4\` | The only character set, and the default |
`;
