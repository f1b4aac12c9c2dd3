import { z } from 'zod';
import { claimRequest } from './claims.js';
import { opaque, timestamp } from './values.js';

const captcha = z.enum(['none', 'image', 'pow']);
const waitingRoom = z.strictObject({ admitPerSecond: z.int().min(1).max(1_000_000) }).nullable();

export const protection = z.object({ captcha, pass: z.boolean(), waitingRoom }).meta({ id: 'Protection' });

export const protectionRequest = z
  .strictObject({
    captcha: captcha.default('none'),
    pass: z.boolean().default(false).describe('A captcha or a waiting room implies it.'),
    waitingRoom: waitingRoom.default(null),
  })
  .transform((given) => ({ ...given, pass: given.pass || given.captcha !== 'none' || given.waitingRoom !== null }))
  .describe('An edit replaces it whole.');

export const challengeRequest = claimRequest.pick({ buyerId: true });

const challengeOf = <Type extends string>(type: Type) =>
  z.object({ challengeId: z.string(), type: z.literal(type), expiresAt: timestamp });

export const challenge = z
  .discriminatedUnion('type', [
    challengeOf('image').extend({
      image: z.string().describe('A `data:` URL of a PNG. The answer is its text, in any case.'),
    }),
    challengeOf('pow').extend({
      bits: z.int().describe('The SHA-256 of `challengeId:answer` must start with this many zero bits.'),
    }),
  ])
  .meta({ id: 'Challenge' });

export const passRequest = claimRequest.pick({ buyerId: true, identities: true, teamId: true }).extend({
  challengeId: opaque.nullish(),
  answer: z.union([z.string().max(128), z.int().transform(String)]).nullish(),
});

export const pass = z
  .object({ path: z.string().describe("Takes this buyer's claims on this campaign."), expiresAt: timestamp })
  .meta({ id: 'Pass' });

export const standing = z
  .object({
    state: z
      .enum(['not_started', 'waiting', 'paused', 'all_held'])
      .describe('`all_held`: nothing is left unless a hold is given up, and nobody is admitted meanwhile.'),
    position: z.int().describe('1 is next. Before the start, and so before the shuffle, it is the number waiting.'),
    estimatedSeconds: z.int().nullable().describe('Until admission. Null unless the line is moving.'),
    retryAfterSeconds: z.int(),
  })
  .meta({ id: 'Standing' });

export type Protection = z.infer<typeof protection>;
export type Captcha = Exclude<Protection['captcha'], 'none'>;
export type Challenge = z.infer<typeof challenge>;
export type PassRequest = z.output<typeof passRequest>;
export type Pass = z.infer<typeof pass>;
export type Standing = z.infer<typeof standing>;
