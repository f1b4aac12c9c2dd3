import { Superseded } from '../../database/fence.js';
import { heartbeatMs, type Identity, type Nodes } from '../../nodes/nodes.js';
import type { Dependency } from '../../toolkit/dependency.js';
import { type Repeating, repeat } from '../../toolkit/repeat.js';
import type { Inspector } from './inspector.js';

/** Keeps the process in the register, and what is known of the database fresh. Stopping takes the process out. */
export function startHeartbeat(
  nodes: Nodes,
  identity: Identity,
  dependencies: Dependency[],
  inspector: Inspector,
  onError: (error: unknown) => void,
): Repeating & { superseded: Promise<string> } {
  async function beat(): Promise<void> {
    const health = dependencies.map(({ name, fault }) => ({
      name,
      ok: fault === undefined,
      fault,
      notDurable: name === 'database' ? inspector.notDurable : undefined,
    }));
    await nodes.beat(identity, health);
    await inspector.refresh();
  }
  let beating: Repeating;
  const superseded = new Promise<string>((resolve) => {
    beating = repeat(heartbeatMs, beat, (error) =>
      error instanceof Superseded ? resolve(error.message) : onError(error),
    );
  });
  return { superseded, stop: () => beating.stop().then(() => nodes.leave(identity.id).catch(onError)) };
}
