import { hash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';

/** 132 bits of a digest of a JSON value. The order of an object's keys makes no difference. */
export const fingerprint = (value: object): string => hash('sha256', stringify(value), 'base64url').slice(0, 22);
