import { constants } from 'node:os';
import { type Command, InvalidArgumentError } from 'commander';
import type { Flags } from '../app/config/config.js';
import { localUrl, toBaseUrl } from './base-url.js';
import { progressLine, reportText } from './rehearsal-text.js';
import { withSettingFlags } from './setting-flags.js';

type Options = Flags & { buyers: number; connections: number; threads?: number; url?: string; json?: boolean };

const upTo = (most: number) => (text: string) => {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${most}.`);
};

/** Replaces the terminal's last line. Anywhere else, progress would only fill a log. */
function showStatus(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r${line}\x1b[K`);
}

function warn(message: string): void {
  showStatus('');
  console.error(message);
}

/** npm passes a Ctrl-C on to a command that has had it from the terminal too. */
const echoWithinMs = 1000;

/** The first signal aborts, with its exit code as the reason. A later one ends the process at once. */
function watchSignals(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      if (controller.signal.aborted) return;
      controller.abort(128 + constants.signals[name]);
      setTimeout(() => process.removeAllListeners(name), echoWithinMs).unref();
      warn('Stopping, and removing the copy.');
    });
  }
  return controller.signal;
}

export function addRehearseCommand(program: Command): void {
  withSettingFlags(program.command('rehearse'), ['apiKey', 'buyerSecret', 'dataDir'])
    .description('send made-up buyers against a throwaway copy of a campaign; exits with 1 if its audit fails')
    .argument('<campaign>', "the campaign's id")
    .requiredOption('--buyers <number>', 'how many buyers, each of whom claims one unit', upTo(1_000_000))
    .option('--connections <number>', 'how many of them call at once', upTo(10_000), 256)
    .option('--threads <number>', 'how many threads send them; up to half of the cores by default', upTo(64))
    .option('--url <url>', 'the server or its gateway; 127.0.0.1 and ONRUSH_PORT by default', toBaseUrl)
    .option('--json', 'print the report as JSON')
    .action(async (campaignId: string, options: Options) => {
      const { buyers, connections, threads, url = localUrl(options) } = options;
      const { runRehearsal } = await import('../app/commands/run-rehearsal.js');
      const signal = watchSignals();
      showStatus('Making the copy and the buyers');
      const onProgress = ({ done, won }: { done: number; won: number }): void =>
        showStatus(progressLine(done, won, buyers) + (done === buyers ? '; tidying up' : ''));
      const report = await runRehearsal(options, {
        url,
        campaignId,
        buyers,
        connections,
        threads,
        signal,
        onProgress,
        onWarning: warn,
      })
        .finally(() => showStatus(''))
        .catch((error) => {
          if (signal.aborted) process.exit(signal.reason);
          throw error;
        });
      console.log(options.json ? JSON.stringify(report) : reportText(report));
      process.exitCode = report.audit.ok ? 0 : 1;
    });
}
