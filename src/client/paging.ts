import type { EventPage } from '../protocol/events.js';
import type { Calls } from './operations.js';
import type { Result } from './result.js';
import { pause } from './waiting.js';

export interface Page<Entry> {
  data: Entry[];
  next: string | null;
}

type ReadPage<Of> = (after: string | undefined) => Promise<Result<Of>>;

/** Yields each page of a list. A refusal is yielded too, and is the last. */
export async function* eachPage<Of extends Page<unknown>>(read: ReadPage<Of>): AsyncGenerator<Result<Of>, void> {
  for (let after: string | undefined; ; ) {
    const page = await read(after);
    // The event feed has no last page: at its end, the cursor stays where it is.
    if (page.ok && page.data.next === after) return;
    yield page;
    if (!page.ok || page.data.next === null) return;
    after = page.data.next;
  }
}

/** Yields each entry of a list. A refusal is yielded too, and is the last. */
export async function* eachEntry<Entry>(read: ReadPage<Page<Entry>>): AsyncGenerator<Result<Entry>, void> {
  for await (const page of eachPage(read)) {
    if (page.ok) for (const data of page.data.data) yield { ok: true, data };
    else yield page;
  }
}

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
