import { type RuntimeName, runtimes } from '../../test/support/servers/runtimes.js';

export const runtimeTitle = (runtime: RuntimeName): string =>
  `Node ${runtimes[runtime]?.version ?? process.versions.node}`;
