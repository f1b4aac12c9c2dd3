import type { Command } from 'commander';
import { configSettings, type Setting, type SettingName } from '../app/config/config-settings.js';

export function withSettingFlags(command: Command, names: SettingName[]): Command {
  for (const name of names) {
    const { flag, help, byDefault, variable }: Setting = configSettings[name];
    command.option(flag, `${help}${byDefault ? ` (default: ${byDefault})` : ''} [${variable}]`);
  }
  return command;
}

/** For a command that works on the database itself. */
export const withDatabaseFlags = (command: Command): Command => withSettingFlags(command, ['databaseUrl', 'dataDir']);
