import { hash } from 'node:crypto';
import type { Captcha } from '../../protocol/protection.js';

/** `secret` is random to anybody but the server, and the same each time for one challenge. */
interface Puzzle {
  pose(secret: string): Promise<{ image: string } | { bits: number }>;
  isSolved(answer: string, secret: string, challengeId: string): boolean;
}

/** No two of these are easily confused, in either case. */
const alphabet = 'ABCDEFGHJKMNPQRSTUVWXY3456789';

const textOf = (secret: string): string =>
  [...Buffer.from(secret, 'base64url').subarray(0, 5)].map((byte) => alphabet[byte % alphabet.length]).join('');

type Draw = (text: string, options: object) => string;

/** About 65,000 hashes. */
const bits = 16;

export const puzzles: Record<Captcha, Puzzle> = {
  image: {
    async pose(secret) {
      const draw = (await import('svg-captcha')).default as unknown as Draw;
      // Given a background, the library would draw in colours that are too pale to read.
      const drawing = draw(textOf(secret), { width: 240, height: 80, fontSize: 72, noise: 2 });
      const svg = drawing.replace('>', '><rect width="100%" height="100%" fill="#fff"/>');
      return { image: `data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}` };
    },
    // An input method may type full-width letters.
    isSolved: (answer, secret) => answer.normalize('NFKC').replace(/\s/g, '').toUpperCase() === textOf(secret),
  },
  pow: {
    pose: async () => ({ bits }),
    isSolved: (answer, _, id) => Math.clz32(hash('sha256', `${id}:${answer}`, 'buffer').readUInt32BE()) >= bits,
  },
};
