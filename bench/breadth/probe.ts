/** One thing to time. `run` is told how often it has run before. */
export interface Probe {
  title: string;
  run(turn: number): Promise<unknown>;
  /** Fewer, for what takes long. */
  turns?: number;
}

export const turns = 9;

/** The fastest turn says most about the work, on a machine that also does other things. */
export async function timeProbe({ run, turns: own = turns }: Probe): Promise<number> {
  let fastestMs = Number.POSITIVE_INFINITY;
  for (let turn = 0; turn < own; turn++) {
    const startMs = performance.now();
    await run(turn);
    fastestMs = Math.min(fastestMs, performance.now() - startMs);
  }
  return fastestMs;
}
