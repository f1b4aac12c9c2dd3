import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseEnv } from 'node:util';
import { checkSetting, type Flags, readSetting } from './config.js';
import { configSettings } from './config-settings.js';

export interface Secrets {
  apiKey: string;
  buyerSecret: string;
}

export const secretsPath = (flags: Flags): string => join(readSetting('dataDir', flags), 'secrets.env');

/** The file appears whole or not at all, and of two processes that start together, both end up with the first's. */
function makeSecretsFile(path: string): void {
  const lines = [configSettings.apiKey, configSettings.buyerSecret].map(
    ({ variable }) => `${variable}=${randomBytes(24).toString('hex')}\n`,
  );
  const draft = `${path}.${randomBytes(6).toString('hex')}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(draft, lines.join(''), { mode: 0o600, flush: true });
    linkSync(draft, path);
  } catch (error) {
    if (!existsSync(path)) throw new Error(`Cannot write ${path} (ONRUSH_DATA_DIR). ${(error as Error).message}`);
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}

/** Reads the file once, so that the values that the function gives belong together. */
function readSecretsFile(flags: Flags, wanted: keyof Secrets) {
  const path = secretsPath(flags);
  if (!existsSync(path)) {
    const { variable } = configSettings[wanted];
    throw new Error(`${variable} is not set, and there is no ${path}. Run \`onrush serve\` here first.`);
  }
  const stored = parseEnv(readFileSync(path, 'utf8')) as Record<string, string>;
  return (name: keyof Secrets | 'previousApiKey'): string | undefined => {
    const { variable } = configSettings[name];
    // A line that is left empty must withdraw its key, and not keep it as a malformed one would.
    return checkSetting(name, stored[variable] || (name === wanted ? '' : undefined), `${variable} in ${path}`);
  };
}

/** From its flag or variable, or else from the secrets file. */
export const readSecret = (name: keyof Secrets, flags: Flags): string =>
  readSetting(name, flags) ?? (readSecretsFile(flags, name)(name) as string);

/** The file has a say only if the API key comes from it. */
export function readRootKeys(flags: Flags): string[] {
  const given = readSetting('apiKey', flags);
  const stored = given === undefined ? readSecretsFile(flags, 'apiKey') : undefined;
  const previous = readSetting('previousApiKey', flags) ?? stored?.('previousApiKey');
  return [given ?? stored?.('apiKey'), previous].filter((key) => key !== undefined);
}

export type LoadedSecrets = ReturnType<typeof loadSecrets>;

/** `stored` names those that came from the file. */
export function loadSecrets(flags: Flags) {
  const stored = (['apiKey', 'buyerSecret'] as const).filter((name) => readSetting(name, flags) === undefined);
  const madeNow = stored.length > 0 && !existsSync(secretsPath(flags));
  if (madeNow) makeSecretsFile(secretsPath(flags));
  const secrets: Secrets = { apiKey: readSecret('apiKey', flags), buyerSecret: readSecret('buyerSecret', flags) };
  return { secrets, stored, madeNow };
}
