import type { EventPage } from '../protocol/events.js';
import type { Calls } from './operations.js';
import type { Result } from './result.js';
import { pause } from './waiting.js';

export interface FollowOptions {
  /** The `next` of the last page that was handled. By default, the oldest event kept. */
  after?: string;
  limit?: number;
  /** How long to wait at the end of the feed before looking again. 1,000 by default. */
  idleMs?: number;
  signal?: AbortSignal;
}

export async function* followEvents(
  calls: Calls,
  { after, limit, idleMs = 1000, signal }: FollowOptions = {},
): AsyncGenerator<Result<EventPage>, void> {
  for (;;) {
    const page = await calls.listEvents({ after, limit }, { signal });
    if (!page.ok) return yield page;
    after = page.data.next;
    if (page.data.data.length > 0) yield page;
    else await pause(idleMs, signal);
  }
}
