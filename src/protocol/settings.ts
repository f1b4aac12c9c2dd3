import { z } from 'zod';
import { limits } from './limits.js';
import { listOf, opaque } from './values.js';

const blockedChannelsText =
  'Payment channels that you do not accept for now. None by default. A payment from one of them is ' +
  'recorded, and a refund becomes due. The order stays held, and can be paid another way. A payment ' +
  'that names no `channel` has the channel of its claim.';

const values = {
  claimsEnabled: z
    .boolean()
    .describe('The kill switch. True by default. When false, claims answer `paused`. Payments and refunds go on.'),
  rolloutPercent: z
    .int()
    .min(0)
    .max(100)
    .describe(
      'The share of buyers who may claim. The rest get `not_eligible`. 100 by default. A hash of the ' +
        "buyer's id decides, so a buyer who is let in stays in when you raise it.",
    ),
  blockedChannels: z.array(opaque).describe(blockedChannelsText),
  buyerRate: z
    .strictObject({ perSecond: z.number().min(0.001).max(1_000_000), burst: z.int().min(1).max(1_000_000) })
    .nullable()
    .describe(
      'A token bucket for each buyer. By default it allows 5 calls a second, in bursts of 10. Null turns it ' +
        'off. Claims and entries, challenges, passes, and all other calls have four separate buckets, so ' +
        'reading an order never uses up a claim. It does not apply to the storefront, to opening a socket, or ' +
        'to the shop. A new rate starts with new counts.',
    ),
  addressRate: z
    .strictObject({ limit: z.int().min(1).max(1_000_000_000), windowSeconds: z.int().min(1).max(86_400) })
    .nullable()
    .describe(
      'Allows each IP address `limit` calls in each fixed window. Null, the default, turns it off. It ' +
        'counts the same four groups of calls as `buyerRate`, and separately the storefront and the opening ' +
        'of sockets. It does not apply to the shop. A new rate starts with new counts.\n\n' +
        'Behind a proxy, set `ONRUSH_TRUST_PROXY` first. Onrush reads `X-Forwarded-For` only from those ' +
        'proxies, and only back to the first address that is not one of them. Ports are ignored, and an IPv6 ' +
        'address counts by its /64 prefix.',
    ),
  retainDays: z
    .int()
    .min(1)
    .max(36_500)
    .nullable()
    .describe(
      'A campaign is deleted with its orders once it has been over for this many days and has nothing ' +
        'outstanding. Null, the default, keeps all campaigns.',
    ),
  intakePerSecond: z
    .int()
    .min(1)
    .max(1_000_000)
    .nullable()
    .describe(
      'The most queued claims that all workers together give the database each second. Null, the default, ' +
        'sets no limit.',
    ),
};

export const settings = z.object({ ...values, version: z.int() }).meta({ id: 'Settings' });

export const settingsEdit = z
  .strictObject({ ...values, blockedChannels: listOf(opaque, 0, limits.blockedChannels).describe(blockedChannelsText) })
  .partial();

export type Settings = z.infer<typeof settings>;
export type SettingsEdit = z.infer<typeof settingsEdit>;

export const defaultSettings = {
  claimsEnabled: true,
  rolloutPercent: 100,
  blockedChannels: [],
  buyerRate: { perSecond: 5, burst: 10 },
  addressRate: null,
  retainDays: null,
  intakePerSecond: null,
};
