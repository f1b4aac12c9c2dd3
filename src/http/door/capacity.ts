import { getHeapStatistics } from 'node:v8';

const mib = 1024 * 1024;

/** What a request takes until it is answered, besides its body. */
export const requestBytes = 8 * 1024;

/** With a request that only waits for its refusal, and an answer that is too short to be counted. */
const connectionBytes = 16 * 1024;

/** For the database, the other servers, webhooks and files. */
const sparedFiles = 1000;

/** What a process lets its callers hold. */
export type Capacity = ReturnType<typeof measureCapacity>;

function mostOpenFiles(): number {
  Object.assign(process.report, { excludeNetwork: true });
  const { userLimits } = process.report.getReport() as { userLimits?: { open_files: { soft: number | string } } };
  return Number(userLimits?.open_files.soft) || Number.POSITIVE_INFINITY;
}

/** From the heap that the process really has. More than the caps would only make the lines longer. */
export function measureCapacity() {
  const heapBytes = getHeapStatistics().heap_size_limit;
  const files = mostOpenFiles();
  return {
    /** For each side's requests, from their arrival to their answer. */
    requestsBytes: Math.min(heapBytes / 4, 512 * mib),
    /** For answers that the peer has not taken yet. The shop's may be as much as its requests. */
    crowdUnreadBytes: Math.min(heapBytes / 16, 48 * mib),
    /** Each side's requests that were sent ahead of an answer on their connection. */
    requestsAhead: Math.floor(Math.min(heapBytes / 16, 32 * mib) / requestBytes),
    connections: Math.floor(Math.min(heapBytes / 3 / connectionBytes, files - Math.min(sparedFiles, files / 4))),
  };
}
