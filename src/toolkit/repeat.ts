import { pause } from './pause.js';

export interface Repeating {
  /** Resolves once the run in progress has ended. */
  stop(): Promise<void>;
}

/** Runs `work` again and again, with a pause in between. A failure is reported and ends nothing. */
export function repeat(
  pauseMs: number,
  work: (stopping: AbortSignal) => Promise<unknown>,
  onError: (error: unknown) => void,
): Repeating {
  const stopping = new AbortController();
  const { signal } = stopping;
  const running = (async () => {
    while (!signal.aborted) {
      await work(signal).catch(onError);
      await pause(pauseMs, signal);
    }
  })();
  return {
    stop() {
      stopping.abort();
      return running;
    },
  };
}
