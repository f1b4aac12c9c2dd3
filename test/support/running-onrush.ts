import { afterAll, beforeAll, expect, inject } from 'vitest';
import { bodyOf, callersOf } from './client.js';
import { EventFeed } from './event-feed.js';
import { createFreshDatabase, type FreshDatabase } from './fresh-database.js';
import type { HttpServer } from './servers/http-server.js';
import { type OnrushOptions, startOnrush } from './servers/onrush.js';

export interface ProcessOptions extends OnrushOptions {
  port?: number;
  /** Keeps the default rate limit. Otherwise it is lifted, as one buyer of a test may act far faster than a person. */
  rateLimited?: boolean;
}

/** How Node.js and V8 complain of what is deprecated, and of an unknown flag. Node 20 also calls EdDSA keys experimental. */
const runtimeWarning = /^\(node:\d+\) (?!ExperimentalWarning: The Ed25519)|unrecognized flag|illegal value for flag/m;

/** Starts one process in a time zone that is neither UTC nor the database's. The caller stops it. */
export async function startProcess(databaseUrl: string, { rateLimited, ...options }: ProcessOptions = {}) {
  const server = await startOnrush({ ...options, databaseUrl, env: { TZ: 'Asia/Shanghai', ...options.env } });
  if (rateLimited || options.env?.ONRUSH_ROLE === 'worker') return server;
  await bodyOf(callersOf(server).shop.patch('/v1/settings', { buyerRate: null }));
  return server;
}

/**
 * Runs Onrush on a fresh database around the tests of a file or a `describe`. Afterwards the audit must be clean, and
 * each process must stop in good order, with no warning from its runtime.
 * `shop`, `buyer` and `anonymous` call the first process, and those of `second` the last. `servers` and `database`
 * are filled in before the first test.
 */
export function useOnrush({ processes = 1, ...options }: ProcessOptions & { processes?: 1 | 2 } = {}) {
  const servers: HttpServer[] = [];
  const database = {} as FreshDatabase;
  const callersAt = (place: number) =>
    callersOf({
      get url() {
        return (servers[place] as HttpServer).url;
      },
    });
  const first = callersAt(0);

  if (!inject('installCommand')) {
    beforeAll(async () => {
      Object.assign(database, await createFreshDatabase());
      const starting = Array.from({ length: processes }, () => startProcess(database.url, options));
      servers.push(...(await Promise.all(starting)));
    });

    afterAll(async () => {
      const audit = await first.shop.read('/v1/audit').catch((error) => error);
      const exits = await Promise.all(servers.map((server) => server.terminate()));
      await database.drop();
      expect(audit).toMatchObject({ ok: true, problems: [] });
      for (const { code, output } of exits) {
        expect(code, output).toBe(0);
        expect(output).not.toMatch(runtimeWarning);
      }
    });
  }

  return { ...first, second: callersAt(processes - 1), events: new EventFeed(first.shop), servers, database };
}
