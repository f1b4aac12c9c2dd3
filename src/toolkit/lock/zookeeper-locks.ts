import { setTimeout as sleep } from 'node:timers/promises';
import type { ZookeeperConnection } from '../zookeeper/zookeeper-connection.js';
import type { Watcher, ZookeeperSession } from '../zookeeper/zookeeper-session.js';
import { leasedLocks } from './leased-locks.js';
import type { LockRequest } from './lock-driver.js';
import type { Locks } from './locks.js';

const withdrawalRetryMs = 250;

/**
 * A request is an ephemeral node named `NAME@ID@PLACE`, and the lowest place of a name has the lock. The lease is the
 * session. The nodes of all locks stand side by side, so a lock that nobody wants has no node at all.
 */
export function zookeeperLocks(zookeeper: ZookeeperConnection): Locks {
  const { root, dependency } = zookeeper;

  // A watch cannot be taken back. So all requests share one watcher, and one that gives up leaves no listener.
  const awaited = new Map<() => void, string>();
  const watcher: Watcher = ({ path }) => {
    for (const [wake, ahead] of awaited) if (ahead === path) wake();
  };

  function request(name: string, id: string, wake: () => void): LockRequest {
    const ofLock = `${encodeURIComponent(name)}@`;
    const ofBid = `${ofLock}${id}@`;
    /** The session that was asked to make the node. The request does not outlive it. */
    let asked: ZookeeperSession | undefined;
    let own: string | undefined;

    async function take(): Promise<boolean> {
      const session = asked ?? zookeeper.session;
      asked = session;
      own ??= await session.createInLine(`${root}/${ofBid}`);
      for (;;) {
        const line = await session.line(root, ofLock);
        if (!line.includes(own)) throw new Error('The node of a lock was removed');
        const ahead = line[line.indexOf(own) - 1];
        if (!ahead) {
          awaited.delete(wake);
          return true;
        }
        awaited.set(wake, ahead);
        if (await session.watch(ahead, watcher)) return false;
      }
    }

    /** A node whose making went unanswered is found by the id in its name. */
    async function removeNode(session: ZookeeperSession): Promise<void> {
      if (own) return session.remove(own);
      await session.confirm(root);
      const [path] = await session.line(root, ofBid);
      if (path) await session.remove(path);
    }

    /** A node does not lapse while its session lives, so this goes on trying behind the caller's back. */
    async function withdraw(): Promise<void> {
      const session = asked;
      awaited.delete(wake);
      if (!session || session.ended) return;
      await dependency
        .run(() => removeNode(session))
        .catch(() => void sleep(withdrawalRetryMs, undefined, { ref: false }).then(withdraw));
    }

    async function renew(): Promise<boolean> {
      const [session, path] = [asked, own];
      return !!session && !!path && !session.ended && dependency.run(() => session.confirm(path));
    }

    return { take: () => dependency.run(take), renew, withdraw };
  }

  return leasedLocks({
    keepsLine: true,
    get leaseMs() {
      return zookeeper.session.timeoutMs;
    },
    request,
  });
}
