import { type Command, InvalidArgumentError } from 'commander';
import { signToken } from '../app/commands/sign-token.js';
import type { Flags } from '../app/config/config.js';
import { withSettingFlags } from './setting-flags.js';

function toSeconds(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('It must be a whole number of seconds, 1 or more.');
  return Number(text);
}

function addIdentity(text: string, identities?: Record<string, string>): Record<string, string> {
  const [, name, value] = /^([\w-]+)=(.+)$/.exec(text) ?? [];
  if (!name || !value) throw new InvalidArgumentError('It must be a name and a value, such as phone=13800000000.');
  return { ...identities, [name]: value };
}

export function addTokenCommand(program: Command): void {
  withSettingFlags(program.command('token'), ['buyerSecret', 'dataDir'])
    .description('sign a buyer token, for trying things')
    .argument('<buyer>', "the buyer's id")
    .option('--expires-in <seconds>', 'how long the token lasts', toSeconds, 3600)
    .option('--identity <name=value>', "for a campaign's limitBy; may be given several times", addIdentity)
    .action((buyerId: string, options: Flags & { expiresIn: number; identity?: Record<string, string> }) => {
      console.log(signToken(options, buyerId, options.expiresIn, options.identity));
    });
}
