const firstWaitMs = 1000;
const longestWaitMs = 6 * 3_600_000;
const giveUpAfterMs = 3 * 24 * 3_600_000;

/** When to try again after so many failures in a row, or null to give up. The jitter keeps retries from bunching. */
export function nextAttemptAt(failures: number, failingSince: number, now: number, leastWaitMs = 0): number | null {
  const giveUpAt = failingSince + giveUpAfterMs;
  if (now >= giveUpAt) return null;
  const waitMs = Math.min(firstWaitMs * 2 ** (failures - 1), longestWaitMs) * (0.8 + 0.4 * Math.random());
  return Math.min(now + Math.round(Math.max(waitMs, Math.min(leastWaitMs, longestWaitMs))), giveUpAt);
}
