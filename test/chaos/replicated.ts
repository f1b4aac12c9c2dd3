import type { Replication } from '../support/servers/replication.js';
import type { ThrowawayServer } from '../support/servers/throwaway-server.js';
import { until } from './patience.js';

/** A primary with a standby. A standby that is promoted sells alone until a new one has caught up with it. */
export async function startReplicated(replication: Replication, { synchronous = true } = {}) {
  let primary = await replication.startPrimary();

  async function addStandby(): Promise<ThrowawayServer> {
    const server = await replication.startStandby(primary.url);
    await until('the standby was following', () => replication.assertFollowed(primary.url));
    if (synchronous) await replication.makeSynchronous(primary.url);
    return server;
  }
  let standby = addStandby();
  await standby;

  return {
    get url() {
      return primary.url;
    },
    standbyUrl: async () => (await standby).url,
    resume: () => primary.resume(),
    halt: () => standby.then(() => primary.halt()),
    pauseReplay: async () => replication.pauseReplay((await standby).url),
    cutOff: async () => replication.cutOff((await standby).url),

    /** The old primary is given up for good. */
    async promote(): Promise<void> {
      const next = await standby;
      await primary.stop();
      await until('the standby was promoted', () => replication.promote(next.url));
      primary = next;
      standby = addStandby();
    },

    async stop(): Promise<void> {
      await (await standby).stop();
      await primary.stop();
    },
  };
}
