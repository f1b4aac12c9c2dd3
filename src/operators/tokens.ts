import { hash, randomBytes } from 'node:crypto';

export const newToken = (): string => randomBytes(32).toString('base64url');

/** What is stored in a token's place. 256 random bits need no salt and no slow hash. */
export const digestOf = (token: string): string => hash('sha256', token, 'base64url');
