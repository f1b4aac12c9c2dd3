import type { Logger } from 'pino';
import type { Dependency } from '../../toolkit/dependency.js';

/** Pings each server every second, which is also what closes its breaker, and logs when one goes or comes back. */
export function watchDependencies(dependencies: Dependency[], logger: Logger): () => void {
  const down = new Set<Dependency>();
  async function check(dependency: Dependency): Promise<void> {
    await dependency.check();
    const { name, fault } = dependency;
    if (fault === undefined) {
      if (down.delete(dependency)) logger.info({ dependency: name }, `${name} is back`);
    } else if (!down.has(dependency)) {
      down.add(dependency);
      logger.warn({ dependency: name }, fault);
    }
  }
  const timer = setInterval(() => dependencies.forEach(check), 1000);
  return () => clearInterval(timer);
}
