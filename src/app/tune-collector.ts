import { setFlagsFromString } from 'node:v8';

/**
 * A request waits for its batch, so it often outlives a young collection. V8 concludes that requests live long, and
 * makes all later ones in the old generation, where they cost about an eighth of the claim rate to collect.
 */
export const keepRequestsYoung = (): void => setFlagsFromString('--no-allocation-site-pretenuring');
