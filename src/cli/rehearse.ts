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

const details = `
It needs a key with the admin scope, and the server's buyer secret. It sends
the key to --url, and needs no access to the database. It signs the tokens
before the clock starts. A million of them take about 230 MB.

The buyers:
  A new buyer comes whenever a connection is free, and claims one unit with
  their own token and Idempotency-Key. After a 503 or no answer they try again,
  up to four times. A 429 is final. Nobody pays, cancels, reads the storefront
  or opens a socket. Buyers ask for the items in turn.
  Group buy      They come in parties of a team's size. No team forms.
  Queued intake  They read their ticket until it is decided. The first read
                 comes after 0.2 to 0.4 s, so no wait is shorter.
  shopOnly       The key claims for each. No buyer secret is needed.
  Passes         Each asks for a pass, also where a captcha or a waiting room
                 implied one. A buyer who is refused a pass sends no claim.
  limitBy        Each has identities of their own.
  Captchas, audiences and the waiting room are left out. With a waiting room,
  selling out takes at least stock / admitPerSecond seconds. Rate limits and
  the other live settings apply as they are set.

The report:
  seconds              From the first call until every buyer has a last answer.
  latencyMs            From each try of a claim to its answer. It includes
                       opening a connection, but not waiting for a free one.
  ticketWaitMs         From getting a ticket to reading its outcome, or null.
  stock, won           Units, or a red packet's shares.
  refused              Buyers by their last refusal. http_502 and the like are
                       a gateway's answers. no_answer is a failed connection,
                       or 15 s of silence.
  retries              Calls that were sent again.
  soldOutAfterSeconds  When the last winner was told. Null if units were left,
                       unless they were too few for a new team.
  generatorLoad        How busy this command's threads were. Near 1, the
                       command set the pace, and not the server.
  audit                The copy's audit, plus the check told_wins: no more
                       buyers were told of a win than units are taken.
  notes                What was left out, and which settings got in the way.

The copy is removed at the end, after a failure, and after Ctrl-C (exit code
130), SIGTERM or SIGHUP. A second Ctrl-C exits at once. If this command is
killed, a worker starts to remove the copy about a minute later. Refused buyers
do not change the exit code.`;

export function addRehearseCommand(program: Command): void {
  withSettingFlags(program.command('rehearse'), ['apiKey', 'buyerSecret', 'dataDir'])
    .description('send made-up buyers against a throwaway copy of a campaign; exits with 1 if its audit fails')
    .argument('<campaign>', "the campaign's id")
    .requiredOption('--buyers <number>', 'how many buyers, up to 1,000,000', upTo(1_000_000))
    .option(
      '--connections <number>',
      'how many of them call at once, up to 10,000; each takes an open file',
      upTo(10_000),
      256,
    )
    .option(
      '--threads <number>',
      'how many threads send them, up to 64; by default one for each 10,000 buyers, up to 8 or half of the cores',
      upTo(64),
    )
    .option('--url <url>', 'the server or its gateway; 127.0.0.1 and ONRUSH_PORT by default', toBaseUrl)
    .option('--json', 'print the report as JSON')
    .addHelpText('after', details)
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
