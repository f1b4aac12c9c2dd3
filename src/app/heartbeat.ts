import { heartbeatMs, type Identity, type Nodes } from '../nodes/nodes.js';
import type { Dependency } from '../toolkit/dependency.js';
import { type Repeating, repeat } from '../toolkit/repeat.js';

/** Keeps the process in the register. Stopping takes it out. */
export function startHeartbeat(
  nodes: Nodes,
  identity: Identity,
  dependencies: Dependency[],
  onError: (error: unknown) => void,
): Repeating {
  const beating = repeat(heartbeatMs, () => nodes.beat(identity, dependencies), onError);
  return { stop: () => beating.stop().then(() => nodes.leave(identity.id).catch(onError)) };
}
