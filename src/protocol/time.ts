// Formatting a date costs more than judging a claim, and all of a batch's orders share a few times.
const recent = new Map<number, string>();

export function toTimestamp(ms: number): string {
  let text = recent.get(ms);
  if (text === undefined) {
    if (recent.size >= 256) recent.clear();
    text = new Date(ms).toISOString();
    recent.set(ms, text);
  }
  return text;
}

export const toTimestampOrNull = (ms: number | null): string | null => (ms === null ? null : toTimestamp(ms));

export const dayMs = 86_400_000;
