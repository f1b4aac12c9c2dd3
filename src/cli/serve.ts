import type { Command } from 'commander';
import type { Flags } from '../app/config/config.js';
import { configSettings, type SettingName } from '../app/config/config-settings.js';
import { withSettingFlags } from './setting-flags.js';
import { welcome } from './welcome.js';

export function addServeCommand(program: Command): void {
  withSettingFlags(program.command('serve'), Object.keys(configSettings) as SettingName[])
    .description('run the engine, and make or upgrade its tables')
    .action(async (flags: Flags) => {
      const { serve } = await import('../app/start/serve.js');
      await serve(flags, async (engine) => console.log(await welcome(engine, flags)));
    });
}
