import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from '../../test/support/servers/child-process.js';
import { programPath } from '../../test/support/servers/programs.js';

export interface Load {
  /** From `packRequests`. */
  requests: Buffer;
  connections: number;
  seconds: number;
  /** Sends every request, however long that takes. */
  untilAllSent?: boolean;
  /** A status of 0 stands for any. */
  expected: { status: number; text?: string };
}

export interface LoadResult {
  sent: number;
  answered: number;
  firstSentAtMs: number;
  lastAnsweredAtMs: number;
  /** The most requests that awaited an answer at once, and when that was first so. */
  peakInFlight: number;
  peakAtMs: number;
  /** wrk corrects these percentiles for the requests that a stalled connection did not get to send. */
  p50Ms: number;
  p99Ms: number;
  slowestMs: number;
}

const script = join(import.meta.dirname, 'drive.lua');
const drainSeconds = 30;
const longestSeconds = 300;

/** Sends for `load.seconds`, then waits for the answers still due. Throws unless all come, and as expected. */
export async function runWrk(url: string, load: Load): Promise<LoadResult> {
  const seconds = load.untilAllSent ? longestSeconds : load.seconds;
  const limit = `${seconds + drainSeconds}s`;
  const flags = ['-t1', `-c${load.connections}`, `-d${limit}`, `--timeout=${limit}`, `-s${script}`];
  const scriptArgs = [String(seconds), String(load.expected.status), load.expected.text ?? ''];
  const wrk = launch(programPath('wrk'), [...flags, url, '--', ...scriptArgs], { input: load.requests });
  while (wrk.isRunning() && !wrk.output().includes('drained\n')) await sleep(20);
  wrk.signal('SIGINT');
  const { stdout, output } = await wrk.exited;

  const json = /^result (.*)$/m.exec(stdout)?.[1];
  if (!json) throw new Error(`wrk gave no result:\n${output}`);
  const result: LoadResult & { socketErrors: number; ranOut: boolean } = JSON.parse(json);
  const unexpected = /^unexpected (.*)/ms.exec(stdout)?.[1];
  if (unexpected) throw new Error(`Expected ${JSON.stringify(load.expected)}, but an answer was: ${unexpected}`);
  if (result.ranOut && !load.untilAllSent)
    throw new Error(`The buyers ran out after ${result.sent} requests. Raise --max-rate.`);
  if (result.socketErrors > 0 || result.answered !== result.sent || result.sent === 0) {
    throw new Error(`${result.answered} of ${result.sent} requests were answered:\n${output}`);
  }
  return result;
}
