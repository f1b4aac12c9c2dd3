import type { Command } from 'commander';
import { configSettings, type Flags, type SettingName } from '../app/config.js';
import { withSettingFlags } from './setting-flags.js';
import { welcome } from './welcome.js';

export function addServeCommand(program: Command): void {
  withSettingFlags(program.command('serve'), Object.keys(configSettings) as SettingName[])
    .description('run the engine')
    .action(async (flags: Flags) => {
      const { serve } = await import('../app/serve.js');
      await serve(flags, async (engine) => console.log(await welcome(engine, flags)));
    });
}
