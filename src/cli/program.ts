import { Command } from 'commander';
import { version } from '../app/version.js';
import { addAudiencesCommand } from './audiences.js';
import { addAuditCommand } from './audit.js';
import { addBackupCommand } from './backup.js';
import { addCopyCommand } from './copy.js';
import { addDemoCommand } from './demo.js';
import { addExportCommand } from './export.js';
import { addItemsCommand } from './items.js';
import { addKeysCommand } from './keys.js';
import { addNodesCommand } from './nodes.js';
import { addOperatorsCommand } from './operators.js';
import { addRehearseCommand } from './rehearse.js';
import { addServeCommand } from './serve.js';
import { addTokenCommand } from './token.js';
import { addVerifyDrawCommand } from './verify-draw.js';

export const program = new Command('onrush')
  .description('Flash sales, red packets and group buys: never oversold, no win lost.')
  .version(version)
  .showHelpAfterError('Run with --help for the options.')
  // A misspelt flag may have a secret as its value.
  .configureOutput({ outputError: (message, write) => write(message.replace(/('--[^=']*)=.*'/s, "$1'")) })
  .exitOverride();

addServeCommand(program);
addDemoCommand(program);
addAuditCommand(program);
addVerifyDrawCommand(program);
addRehearseCommand(program);
addBackupCommand(program);
addCopyCommand(program);
addNodesCommand(program);
addKeysCommand(program);
addOperatorsCommand(program);
addTokenCommand(program);
addAudiencesCommand(program);
addItemsCommand(program);
addExportCommand(program);
