import { resolve } from 'node:path';
import { type Flags, readSetting } from '../app/config/config.js';
import { configSettings } from '../app/config/config-settings.js';
import { secretsPath } from '../app/config/secrets.js';
import type { Engine } from '../app/start/serve.js';

const shellWord = (text: string): string => (/^[\w/.@:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

const program = shellWord(process.argv[1] ?? 'onrush');

function firstClaim({ url, stored }: Engine, flags: Flags): string[] {
  const day = (offset: number): string =>
    `${new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10)}T00:00:00Z`;
  const json = "-H 'Content-Type: application/json'";
  const given = (['apiKey', 'buyerSecret'] as const).filter((name) => !stored.includes(name));
  return [
    'To try a sale, run this in another terminal:',
    '',
    `  . ${shellWord(resolve(secretsPath(flags)))}`,
    ...given.map((name) => `  ${configSettings[name].variable}=... # the one that you gave`),
    '  export ONRUSH_BUYER_SECRET',
    `  curl ${url}/v1/campaigns -H "Authorization: Bearer $ONRUSH_API_KEY" ${json} -d '{`,
    '    "id": "first", "kind": "flash_sale", "title": "My first sale", "currency": "CNY",',
    `    "startsAt": "${day(0)}", "endsAt": "${day(30)}",`,
    `    "items": [{ "sku": "42", "price": 9900, "stock": 100 }] }'`,
    `  curl -X POST ${url}/v1/campaigns/first/claims -H "Authorization: Bearer $(${program} token alice)"`,
  ];
}

/** For any shell. A server's URL may hold a password, so the command asks for it and does not show it. */
function linkCommand(url: string, flags: Flags): string {
  const command = `${program} operators link --url ${shellWord(url)}`;
  const address = readSetting('databaseUrl', flags);
  if (!address) return `${command} --data-dir ${shellWord(resolve(readSetting('dataDir', flags)))}`;
  if (address.engine === 'sqlite') return `${command} --database-url ${shellWord(`sqlite:${address.path}`)}`;
  const { variable } = configSettings.databaseUrl;
  return `${variable}="\${${variable}:?set it to the URL of the database}" ${command}`;
}

/** The link itself, or else the command that prints one. */
async function firstOwner({ url }: Engine, flags: Flags): Promise<string> {
  const command = `none yet; for a one-time link, run: ${linkCommand(url, flags)}`;
  if (!process.stdout.isTTY) return command;
  const { createLink } = await import('../app/commands/manage-access.js');
  // The engine is running by now, and must go on if the link cannot be made.
  return createLink(flags).then(
    ({ path }) => `none yet; open this one-time link: ${url}${path}`,
    () => command,
  );
}

/** Secrets are shown once, and only on a terminal: anywhere else the output is somebody's log. */
export async function welcome(engine: Engine, flags: Flags): Promise<string> {
  const { url, database, secrets, stored, madeNow } = engine;
  const lines = [
    `Onrush is listening on ${url}`,
    `  Database:      ${database}`,
    `  Console:       ${url}/console/`,
    `  API reference: ${url}/docs`,
  ];
  if (engine.needsOwner) lines.push(`  Owner:         ${await firstOwner(engine, flags)}`);
  if (stored.length > 0)
    lines.push(`  Secrets:       ${resolve(secretsPath(flags))}${madeNow ? ' (made just now)' : ''}`);
  if (!madeNow) return lines.join('\n');
  const shown = process.stdout.isTTY
    ? stored.map((name) => `    ${configSettings[name].variable}=${secrets[name]}`)
    : [];
  return [...lines, ...shown, '', ...firstClaim(engine, flags), ''].join('\n');
}
