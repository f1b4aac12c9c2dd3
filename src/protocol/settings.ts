import { z } from 'zod';
import { limits } from './limits.js';
import { listOf, opaque } from './values.js';

const values = {
  claimsEnabled: z.boolean().describe('When false, every claim is refused as `paused`. Payments go on.'),
  rolloutPercent: z.int().min(0).max(100).describe('The share of buyers who may claim, by a stable hash of their id.'),
  blockedChannels: z.array(opaque).describe('Money from these is recorded and refunded.'),
  buyerRate: z
    .strictObject({ perSecond: z.number().min(0.001).max(1_000_000), burst: z.int().min(1).max(1_000_000) })
    .nullable()
    .describe("A token bucket for each buyer's claims, and another each for challenges, passes and all else."),
  addressRate: z
    .strictObject({ limit: z.int().min(1).max(1_000_000_000), windowSeconds: z.int().min(1).max(86_400) })
    .nullable()
    .describe('A fixed window for each address, likewise. The shop has neither limit.'),
  retainDays: z
    .int()
    .min(1)
    .max(36_500)
    .nullable()
    .describe('A campaign that has been over for this long, with nothing outstanding, is deleted. Null keeps all.'),
  intakePerSecond: z
    .int()
    .min(1)
    .max(1_000_000)
    .nullable()
    .describe('The most queued claims that all workers together give the database each second. Null lifts the cap.'),
};

export const settings = z.object({ ...values, version: z.int() }).meta({ id: 'Settings' });

export const settingsEdit = z
  .strictObject({ ...values, blockedChannels: listOf(opaque, 0, limits.blockedChannels) })
  .partial();

export type Settings = z.infer<typeof settings>;
export type SettingsEdit = z.infer<typeof settingsEdit>;
