/**
 * Onrush would seem to work on Bun. But Bun 1.5 ignores `backlog` and a worker's `resourceLimits`, has no limit on its
 * heap to size the door by, and gives every HTTP socket a `writableLength` of 0.
 */
export function refuseUnfitRuntime(): void {
  if (process.versions.bun === undefined) return;
  throw new Error(
    'Onrush does not run on Bun, where its limits on memory and on slow clients do not hold, and only 512 new ' +
      'connections can wait. Start it with Node.js.',
  );
}
