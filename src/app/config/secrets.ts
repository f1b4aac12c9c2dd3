import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseEnv } from 'node:util';
import type { Secrets } from '../../http/callers/authentication.js';
import { checkSetting, type Flags, readSetting } from './config.js';
import { configSettings } from './config-settings.js';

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

/** From its flag or variable, or else from the secrets file. */
export function readSecret(name: keyof Secrets, flags: Flags): string {
  const given = readSetting(name, flags);
  if (given !== undefined) return given;
  const { variable } = configSettings[name];
  const path = secretsPath(flags);
  if (!existsSync(path))
    throw new Error(`${variable} is not set, and there is no ${path}. Run \`onrush serve\` here first.`);
  const stored = (parseEnv(readFileSync(path, 'utf8')) as Record<string, string>)[variable];
  return checkSetting(name, stored ?? '', `${variable} in ${path}`) as string;
}

export interface LoadedSecrets {
  secrets: Secrets;
  /** Those that came from the file. */
  stored: (keyof Secrets)[];
  madeNow: boolean;
}

export function loadSecrets(flags: Flags): LoadedSecrets {
  const stored = (['apiKey', 'buyerSecret'] as const).filter((name) => readSetting(name, flags) === undefined);
  const madeNow = stored.length > 0 && !existsSync(secretsPath(flags));
  if (madeNow) makeSecretsFile(secretsPath(flags));
  return {
    secrets: { apiKey: readSecret('apiKey', flags), buyerSecret: readSecret('buyerSecret', flags) },
    stored,
    madeNow,
  };
}
