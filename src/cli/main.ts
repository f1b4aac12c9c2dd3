#!/usr/bin/env node
import { CommanderError } from 'commander';
import { program } from './program.js';

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) console.error(`onrush: ${(error as Error).message}`);
  // 1 is kept for a check that ran and found a problem.
  process.exit(error instanceof CommanderError && error.exitCode === 0 ? 0 : 2);
}
