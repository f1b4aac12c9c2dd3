/** Keeps the order. An entry that is larger than `mostSize` has a part to itself. */
export function splitBySize<Entry>(entries: Entry[], mostSize: number, sizeOf: (entry: Entry) => number): Entry[][] {
  const parts: Entry[][] = [];
  let room = -1;
  for (const entry of entries) {
    if (sizeOf(entry) > room) {
      parts.push([]);
      room = mostSize;
    }
    parts.at(-1)?.push(entry);
    room -= sizeOf(entry);
  }
  return parts;
}
