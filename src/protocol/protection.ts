import { z } from 'zod';
import { claimRequest } from './claims.js';
import { opaque, timestamp } from './values.js';

const captcha = z
  .enum(['none', 'image', 'pow'])
  .describe('What a buyer must solve to get a pass. `pow` is proof of work.');
const waitingRoom = z
  .strictObject({
    admitPerSecond: z
      .int()
      .min(1)
      .max(1_000_000)
      .describe(
        'How many buyers are admitted each second. You can edit it at any time. The line waits for nobody, so ' +
          'the turn of a buyer who has left goes unused.',
      ),
  })
  .nullable();

export const protection = z.object({ captcha, pass: z.boolean(), waitingRoom }).meta({ id: 'Protection' });

export const protectionRequest = z
  .strictObject({
    captcha: captcha.default('none'),
    pass: z
      .boolean()
      .default(false)
      .describe('If true, a buyer needs a pass to claim or to enter. A captcha or a waiting room turns it on.'),
    waitingRoom: waitingRoom.default(null),
  })
  .transform((given) => ({ ...given, pass: given.pass || given.captcha !== 'none' || given.waitingRoom !== null }))
  .describe('Defences against scripts, for any kind of campaign. An edit replaces the whole object.');

export const challengeRequest = claimRequest.pick({ buyerId: true });

const challengeOf = <Type extends string>(type: Type) =>
  z.object({ challengeId: z.string(), type: z.literal(type), expiresAt: timestamp });

export const challenge = z
  .discriminatedUnion('type', [
    challengeOf('image').extend({
      image: z
        .string()
        .describe(
          'A `data:` URL of a PNG, 240 by 80 pixels and about 2 kB. The answer is its five characters. Case and ' +
            'spaces do not matter, and look-alikes such as `S` and `5` count as the same.',
        ),
    }),
    challengeOf('pow').extend({
      bits: z
        .int()
        .describe(
          'The SHA-256 of `challengeId:answer` must start with this many zero bits. The answer may be any text. ' +
            '16 bits take 65,536 tries on average.',
        ),
    }),
  ])
  .meta({ id: 'Challenge' });

export const passRequest = claimRequest.pick({ buyerId: true, identities: true, teamId: true }).extend({
  challengeId: opaque
    .nullish()
    .describe('Needed if the campaign has a captcha. In a waiting room, only the first request needs it.'),
  answer: z
    .union([z.string().max(128), z.int().transform(String)])
    .nullish()
    .describe('The answer to that challenge.'),
});

export const pass = z
  .object({
    path: z
      .string()
      .describe("Send the claim to this path. It takes this buyer's claims on this campaign, for any item."),
    expiresAt: timestamp,
  })
  .meta({ id: 'Pass' });

export const standing = z
  .object({
    state: z
      .enum(['not_started', 'waiting', 'paused', 'all_held'])
      .describe(
        '`not_started`: the sale has not started, and places are not drawn yet. `waiting`: the line is ' +
          'moving. `paused`: the campaign is paused, or all claims are switched off. `all_held`: every unit is ' +
          'held or sold. The line stands still in the last two states. A campaign with a waiting list or a ' +
          'draw is never `all_held`.',
      ),
    position: z
      .int()
      .describe("The buyer's position, where 1 is next. Before the start, it is the number of buyers who are waiting."),
    estimatedSeconds: z
      .int()
      .nullable()
      .describe('The time until the buyer is admitted. Null unless the line is moving.'),
    retryAfterSeconds: z.int().describe('When to ask again.'),
  })
  .meta({ id: 'Standing' });

export type Protection = z.infer<typeof protection>;
export type Captcha = Exclude<Protection['captcha'], 'none'>;
export type Challenge = z.infer<typeof challenge>;
export type PassRequest = z.output<typeof passRequest>;
export type Pass = z.infer<typeof pass>;
export type Standing = z.infer<typeof standing>;
