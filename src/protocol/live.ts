import { z } from 'zod';
import type { ItemView, ShownCampaign } from './campaigns.js';
import type { EntryView } from './entries.js';
import type { OrderView } from './orders.js';
import type { Code } from './problems.js';
import type { Standing } from './protection.js';
import type { TeamView } from './teams.js';
import { name } from './values.js';

/** What a client may send on `/v1/live`, each as one text message of JSON. */
export const liveRequest = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('authenticate'), token: z.string() }),
  z.strictObject({ type: z.literal('subscribe'), campaignId: name }),
  z.strictObject({ type: z.literal('unsubscribe'), campaignId: name }),
]);

export type LiveRequest = z.infer<typeof liveRequest>;

export type Stock =
  /** Only the items whose counts have changed. */
  | { items: Pick<ItemView, 'sku' | 'stock' | 'unreleased' | 'available' | 'held' | 'sold'>[] }
  | { remainingAmount: number; remainingShares: number; bestLuckOrderId: string | null };

/** `admitted`: asking for a pass will now give one. */
export type Place = Standing | { state: 'admitted' | 'sold_out' };

export type LiveMessage =
  | { type: 'authenticated'; buyerId: string }
  | {
      type: 'snapshot';
      campaign: ShownCampaign;
      orders: OrderView[];
      teams: TeamView[];
      entries: EntryView[];
      serverTime: string;
    }
  /** After an edit, or a change of status. */
  | { type: 'campaign'; campaign: ShownCampaign }
  | ({ type: 'stock'; campaignId: string } & Stock)
  | { type: 'order'; order: OrderView }
  | { type: 'team'; team: TeamView }
  | { type: 'entry'; entry: EntryView }
  | ({ type: 'place'; campaignId: string } & Place)
  | { type: 'heartbeat'; serverTime: string }
  /** With a `campaignId`, there is no subscription to that campaign from here on. */
  | { type: 'error'; code: Code; detail: string; campaignId?: string };
