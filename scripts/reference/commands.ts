import type { Command } from 'commander';
import { program } from '../../src/cli/program.js';
import { code, table } from './markdown.js';

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Its arguments, and the flags that must be given. */
function usageOf({ registeredArguments, options }: Command): string[] {
  const operands = registeredArguments.map((one) => (one.required ? `<${one.name()}>` : `[${one.name()}]`));
  return [...operands, ...options.filter(({ mandatory }) => mandatory).map(({ flags }) => flags)];
}

function rowsUnder({ commands }: Command, path: string[]): string[][] {
  return commands.flatMap((command) => {
    const names = [...path, command.name()];
    if (command.commands.length > 0) return rowsUnder(command, names);
    return [[code([...names, ...usageOf(command)].join(' ')), capitalised(command.description())]];
  });
}

export const commands = `# Commands

Run \`onrush COMMAND --help\` for a command's flags and details. In a clone, \`onrush\` is \`node dist/cli/main.js\`, and
\`npm start -- --port 8000\` passes flags to \`serve\`.

${table(['Command', 'What it does'], rowsUnder(program, []))}

A command that cannot run exits with 2. Commands that take \`--database-url\` need no running server.
`;
