import type { Hold } from '../namespace-guard.js';
import type { ZookeeperSession } from './zookeeper-session.js';

const prefix = 'holder@';

/** Each process has a node `holder@MARK@PLACE` that goes with its session. The mark of the first in line holds. */
export function holdNamesOn(root: string, sessionOf: () => ZookeeperSession): Hold {
  let own: string | undefined;

  return async ({ current, former }) => {
    const session = sessionOf();
    const pathOf = (mark: string): string => `${root}/${prefix}${mark}@`;

    let line = await session.line(root, prefix);
    if (!own?.startsWith(pathOf(current)) || !line.includes(own)) {
      const before = own;
      own = await session.createInLine(pathOf(current));
      if (before) await session.remove(before);
      line = await session.line(root, prefix);
    }
    if ([current, former].some((mark) => line[0]?.startsWith(pathOf(mark)))) return true;
    // Left in line, it would come before a later process of the copy that holds.
    await session.remove(own);
    return false;
  };
}
