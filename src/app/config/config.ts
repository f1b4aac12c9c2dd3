import { join, resolve } from 'node:path';
import type { z } from 'zod';
import type { DatabaseAddress } from '../../database/open-database.js';
import type { Jwks } from '../../http/callers/buyer-tokens.js';
import { configSettings, type SettingName } from './config-settings.js';

export type Flags = Partial<Record<SettingName, string>>;

type Value<Name extends SettingName> = z.output<(typeof configSettings)[Name]['schema']>;

export function checkSetting<Name extends SettingName>(
  name: Name,
  given: string | undefined,
  source: string,
): Value<Name> {
  const { schema, must } = configSettings[name];
  const { success, data } = schema.safeParse(given);
  if (!success) throw new Error(`${source} must be ${must}.`);
  return data as Value<Name>;
}

/** A flag comes before its variable, and that before the default. */
export function readSetting<Name extends SettingName>(name: Name, flags: Flags): Value<Name> {
  const { variable, flag } = configSettings[name];
  return checkSetting(name, flags[name] ?? process.env[variable], `${variable} (${flag.split(' ')[0]})`);
}

export const readDatabaseAddress = (flags: Flags): DatabaseAddress =>
  readSetting('databaseUrl', flags) ?? {
    engine: 'sqlite',
    path: resolve(join(readSetting('dataDir', flags), 'onrush.db')),
  };

export type Config = { [Name in SettingName]: Value<Name> } & { databaseUrl: DatabaseAddress };

export function jwksOf(config: Config): Jwks | undefined {
  const { jwksUrl: url, jwtIssuer: issuer, jwtAudience: audience } = config;
  if (url && issuer && audience) return { url, issuer, audience };
  if (!url && !issuer && !audience) return undefined;
  const missing = (['jwksUrl', 'jwtIssuer', 'jwtAudience'] as const).filter((name) => !config[name]);
  const variables = missing.map((name) => configSettings[name].variable).join(' and ');
  throw new Error(`${variables} must be set too: a provider's tokens are checked for its keys, issuer and audience.`);
}

/** Checks every setting, so that a wrong one stops the start before anything is touched. */
export function readConfig(flags: Flags): Config {
  const names = Object.keys(configSettings) as SettingName[];
  const values = Object.fromEntries(names.map((name) => [name, readSetting(name, flags)]));
  const config = { ...values, databaseUrl: readDatabaseAddress(flags) } as Config;
  jwksOf(config);
  return config;
}
