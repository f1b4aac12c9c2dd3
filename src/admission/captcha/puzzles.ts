import { hash } from 'node:crypto';
import type { Captcha } from '../../protocol/protection.js';
import { pictureOf } from './pictures.js';

/** `secret` is random to anybody but the server, and the same each time for one challenge. */
interface Puzzle {
  pose(secret: string): Promise<{ image: string } | { bits: number }>;
  isSolved(answer: string, secret: string, challengeId: string): boolean;
}

const alphabet = 'ABCDEFGHJKMNPQRSTUVWXY3456789';

export const textOf = (secret: string): string =>
  [...Buffer.from(secret, 'base64url').subarray(0, 5)].map((byte) => alphabet[byte % alphabet.length]).join('');

/** Bent, these look alike, so either is taken for the other. */
const lookalikes: Record<string, string> = { B: '8', G: '6', S: '5', V: 'U', O: 'D', 0: 'D' };

/** An input method may type full-width letters. */
const asRead = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/\s/g, '')
    .toUpperCase()
    .replace(/./g, (character) => lookalikes[character] ?? character);

/** About 65,000 hashes. */
const bits = 16;

export const puzzles: Record<Captcha, Puzzle> = {
  image: {
    pose: async (secret) => ({ image: await pictureOf(textOf(secret)) }),
    isSolved: (answer, secret) => asRead(answer) === asRead(textOf(secret)),
  },
  pow: {
    pose: async () => ({ bits }),
    isSolved: (answer, _, id) => Math.clz32(hash('sha256', `${id}:${answer}`, 'buffer').readUInt32BE()) >= bits,
  },
};
