import { type SpawnOptions, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { watchProcessGroup } from './janitor.js';

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface Finished extends Exit {
  stdout: string;
  stderr: string;
  /** Both streams, in the order of arrival. */
  output: string;
}

export interface LaunchOptions extends Pick<SpawnOptions, 'cwd' | 'env' | 'uid' | 'gid'> {
  input?: Buffer;
  /** The signal that ends the program at once with nothing left over. SIGKILL by default. */
  killSignal?: NodeJS.Signals;
}

export interface Child {
  pid: number;
  /** Both streams so far, in the order of arrival. */
  output(): string;
  isRunning(): boolean;
  exited: Promise<Finished>;
  /** Signals the process and its children, unless it has exited. */
  signal(signal: NodeJS.Signals): void;
  /** Sends SIGTERM and waits for the exit. */
  terminate(): Promise<Finished>;
  /** Ends it with no chance to tidy up, and waits for the exit. */
  kill(): Promise<Finished>;
}

/** Starts a program in a process group of its own, which cannot outlive this process. */
export function launch(program: string, args: string[], options: LaunchOptions = {}): Child {
  const { input, killSignal = 'SIGKILL', ...spawnOptions } = options;
  const child = spawn(program, args, { ...spawnOptions, detached: true });
  // The reason comes as an event, too late for the error below, and would be fatal with no listener.
  child.on('error', (error) => console.error(error.message));
  const { pid } = child;
  if (pid === undefined) throw new Error(`Could not start ${program}.`);
  const unwatch = watchProcessGroup(pid, killSignal);

  const captured = { stdout: '', stderr: '', output: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => {
      captured[stream] += text;
      captured.output += text;
    });
  }
  // A program may exit without reading its input; its exit code tells the story.
  child.stdin.on('error', () => {}).end(input);

  let running = true;
  const exited = new Promise<Finished>((resolve) => {
    child.once('close', (code, signal) => {
      running = false;
      unwatch();
      resolve({ code, signal, ...captured });
    });
  });

  function signal(name: NodeJS.Signals): void {
    try {
      if (running) process.kill(-Number(pid), name);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
    }
  }
  const endWith = (name: NodeJS.Signals) => () => {
    signal(name);
    return exited;
  };

  return {
    pid,
    output: () => captured.output,
    isRunning: () => running,
    exited,
    signal,
    terminate: endWith('SIGTERM'),
    kill: endWith(killSignal),
  };
}

/** Runs a program to its end, and throws with its output if it fails. */
export async function runToSuccess(program: string, args: string[], options?: LaunchOptions): Promise<Finished> {
  const finished = await launch(program, args, options).exited;
  if (finished.code !== 0) {
    throw new Error(`${program} ended with ${finished.signal ?? `code ${finished.code}`}:\n${finished.output}`);
  }
  return finished;
}

/** Repeats `probe` until it stops throwing. If the child exits or time runs out first, ends it and throws. */
export async function waitUntilReady(child: Child, probe: () => Promise<unknown>, timeoutMs = 180_000): Promise<void> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      await probe();
      return;
    } catch (cause) {
      if (!child.isRunning() || Date.now() > deadline) {
        const fault = child.isRunning() ? `was not ready within ${timeoutMs} ms` : 'exited before it was ready';
        throw new Error(`The server ${fault}:\n${(await child.kill()).output}`, { cause });
      }
    }
    await sleep(25);
  }
}
