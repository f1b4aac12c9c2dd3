import { expect } from 'vitest';

/** Matches an answer that is `invalid_request` and names this field among those at fault. */
export const invalidAt = (path: string) => ({
  outcome: 'invalid_request',
  body: { errors: expect.arrayContaining([{ path, message: expect.stringMatching(/\w/) }]) },
});
