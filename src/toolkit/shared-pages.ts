/**
 * Reads pages of a list for a crowd.
 *
 * - All who wait for the same page share one read, which starts after they asked.
 * - Anyone can ask for a page that nobody else wants, so there are four lines, which take turns: the usual pages,
 *   other first pages, later pages that were asked for before, and the rest. A full line fails with `Overloaded`.
 */
import { LRUCache } from 'lru-cache';
import type { PageQuery } from '../database/page-of-rows.js';
import { Batcher, type Job } from './batcher.js';
import { readOrFailAlone } from './fail-alone.js';

/** The default of `limit`, and a page's weight of 1. */
export const usualLimit = 100;

const isFirstPage = ({ after, from, to }: PageQuery): boolean => (after ?? from ?? to) === undefined;

/** A list has only a few of these. */
export const isUsualPage = (query: PageQuery): boolean => isFirstPage(query) && query.limit === usualLimit;

/** A shorter page is the start of one of the usual length, so that is read for it. */
export const widened = <Query extends PageQuery>(query: Query): Query =>
  query.limit < usualLimit ? { ...query, limit: usualLimit } : query;

export function sharedPages<Query extends PageQuery, Page>(
  pagesAtOnce: number,
  read: (queries: Query[]) => Promise<Page[]>,
): (query: Query) => Promise<Page> {
  type Wanted = { key: string; query: Query };
  const waiting = new Map<string, Promise<Page>>();
  const askedBefore = new LRUCache<string, true>({ max: 10_000 });

  async function answer(jobs: Job<Wanted, Page>[]): Promise<void> {
    const pages = await read(jobs.map(({ input }) => input.query));
    for (const [place, job] of jobs.entries()) job.resolve(pages[place] as Page);
  }

  const lineOf = (backlogWeight = 200 * pagesAtOnce) =>
    new Batcher<Wanted, Page>({
      batchWeight: pagesAtOnce,
      backlogWeight,
      patienceMs: 2000,
      run(jobs) {
        for (const { input } of jobs) waiting.delete(input.key);
        return readOrFailAlone(
          jobs,
          ({ input }) => input.key,
          answer,
          (job, error) => job.reject(error),
        );
      },
    });
  const usual = lineOf(10_000);
  const [first, known, novel] = [lineOf(), lineOf(), lineOf()];

  return (query) => {
    const key = JSON.stringify(query);
    const shared = waiting.get(key);
    if (shared) return shared;
    const line = isUsualPage(query) ? usual : isFirstPage(query) ? first : askedBefore.has(key) ? known : novel;
    const page = line.submit({ key, query }, Math.ceil(query.limit / usualLimit));
    waiting.set(key, page);
    askedBefore.set(key, true);
    page.catch(() => waiting.get(key) === page && waiting.delete(key));
    return page;
  };
}
