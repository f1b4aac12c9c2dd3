import type { Result } from './result.js';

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
