import type { Certificate } from './certificate.js';
import { type Child, waitUntilReady } from './child-process.js';
import { findFreePort } from './free-port.js';
import { createTemporaryFolder } from './temporary-folder.js';

export interface ThrowawayServer {
  url: string;
  /** What it has logged since it was last started. */
  output(): string;
  /** Ends the server as a crash would, and keeps its data. */
  halt(): Promise<void>;
  /** Keeps its connections open and answers nothing, until `thaw`. */
  freeze(): void;
  thaw(): void;
  /** Starts a server that was halted or has ended, on the same port and data, and waits until it answers. */
  resume(): Promise<void>;
  /** Ends the server and removes its data. */
  stop(): Promise<void>;
}

export interface DatabaseServerOptions {
  /** An offset from UTC as ISO 8601 writes it, such as `-05:00`. The machine's zone by default. */
  timeZone?: string;
  /** Offers TLS with it. */
  certificate?: Certificate;
  /** By the server's own names for them. */
  settings?: Record<string, string | number>;
}

/** Has characters that a URL must encode. */
export const databasePassword = 'throwaway p@ss/word';

export interface Recipe {
  url: string;
  /** Each step starts one process, once the one before it is ready. `probe` throws until then. */
  steps: { launch(): Child; probe(): Promise<unknown> }[];
}

/** `prepare` fills the empty folder, once, and says how to run a server from it. */
export async function startThrowawayServer(
  name: string,
  prepare: (folder: string, port: number) => Promise<Recipe>,
): Promise<ThrowawayServer> {
  const folder = createTemporaryFolder(name);
  const children: Child[] = [];

  async function halt(): Promise<void> {
    await Promise.all(children.splice(0).map((child) => child.kill()));
  }
  const signalAll = (signal: NodeJS.Signals) => () => {
    for (const child of children) child.signal(signal);
  };
  async function stop(): Promise<void> {
    await halt();
    await folder.remove();
  }

  try {
    const { url, steps } = await prepare(folder.path, await findFreePort());
    const resume = async () => {
      if (children.some((child) => child.isRunning())) return;
      children.length = 0;
      for (const step of steps) {
        const child = step.launch();
        children.push(child);
        await waitUntilReady(child, step.probe);
      }
    };
    await resume();
    const output = () => children.map((child) => child.output()).join('');
    return { url, output, halt, resume, stop, freeze: signalAll('SIGSTOP'), thaw: signalAll('SIGCONT') };
  } catch (error) {
    await stop();
    throw error;
  }
}
