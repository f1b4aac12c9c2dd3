import type { Command } from 'commander';
import type { Demo } from '../app/commands/demo.js';

/** The links hold secrets, but only of a database that goes with the process. */
function announce({ url, consoleLink, shopUrl, buyerPages, crowdMinutes, folder }: Demo): void {
  const links = [
    { title: 'Console (a one-time link: choose any name and password)', url: consoleLink },
    ...buyerPages,
    { title: 'Example shop', url: shopUrl },
    { title: 'API reference', url: `${url}/docs` },
  ];
  console.log(
    [
      'The Onrush demo is running.',
      `The crowd is simulated: its buyers are named simulated-1 and so on. It leaves after ${crowdMinutes} minutes.`,
      'No real money moves.',
      ...links.map((link) => `\n${link.title}\n  ${link.url}`),
      `\nCtrl-C stops it, and deletes ${folder}`,
    ].join('\n'),
  );
}

export function addDemoCommand(program: Command): void {
  program
    .command('demo')
    .description('run the engine, the example shop and a simulated crowd in a temporary folder')
    .option('--port <number>', "the engine's port on 127.0.0.1; any free one by default")
    .action(async ({ port = '0' }: { port?: string }) => {
      const { runDemo } = await import('../app/commands/demo.js');
      await runDemo(port, announce);
    });
}
