/** From `ms` to twice that, so that a crowd which lost the server together does not come back together. */
export const jittered = (ms: number): number => ms * (1 + Math.random());
