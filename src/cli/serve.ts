import type { Command } from 'commander';
import { configSettings, type Flags, type SettingName } from '../app/config.js';
import { withSettingFlags } from './setting-flags.js';
import { welcome } from './welcome.js';

export function addServeCommand(program: Command): void {
  withSettingFlags(program.command('serve'), Object.keys(configSettings) as SettingName[])
    .description('run the engine')
    .action(async (flags: Flags) => {
      const { startEngine } = await import('../app/start-engine.js');
      const engine = await startEngine(flags);
      // The handlers stay, as Ctrl-C under npm delivers the signal twice.
      const signalled = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
      console.log(welcome(engine, flags));
      await signalled;
      await engine.stop();
    });
}
