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

/** For the API reference, which has no schemas for a socket's messages. */
export const liveDescription =
  'Each message is one JSON object with a `type`. A URL with a query is refused, because a token there would end ' +
  'up in logs.\n\n' +
  '**The client sends:**\n\n' +
  '- `authenticate`, with a buyer `token`. Without it, the socket is anonymous. Send it before you subscribe. ' +
  'Send a new token for the same buyer before the old one expires.\n' +
  '- `subscribe`, with a `campaignId`. The answer is a `snapshot` or an `error`. Subscribing again gives a new ' +
  'snapshot.\n' +
  '- `unsubscribe`, with a `campaignId`. It has no answer.\n\n' +
  '**The server sends:**\n\n' +
  '- `authenticated`, with the `buyerId`, when it accepts a token.\n' +
  '- `snapshot`, with `campaign`, `orders`, `teams`, `entries` and `serverTime`. The campaign is as the ' +
  "storefront shows it. The lists are the buyer's own. `orders` has the latest 1,000, oldest first.\n" +
  '- `campaign`, with the `campaign`, after an edit or a change of `status`, and when a wave opens or closes.\n' +
  '- `stock`, with `campaignId` and the `items` that changed. Each has `sku`, `stock`, `unreleased`, `available`, ' +
  '`held` and `sold`. A red packet has `remainingAmount`, `remainingShares` and `bestLuckOrderId` in place of ' +
  '`items`.\n' +
  "- `order`, with the `order`, when one of the buyer's orders changes, or its `refundsDue` or `refundsCompleted` " +
  'does. A queued ticket arrives as `held` or `refused`.\n' +
  '- `team`, with the `team`, when a team changes in which the buyer has had a seat.\n' +
  "- `entry`, with the `entry`, when one of the buyer's entries changes its state. A new `position` or `rank` is " +
  'not sent: read the entry for those.\n' +
  "- `place`, with `campaignId` and the buyer's new standing in the waiting room. Two more states come with no " +
  'other fields: `admitted` (ask for the pass now) and `sold_out`. Subscribing does not join the line.\n' +
  '- `heartbeat`, with `serverTime`, every 15 seconds, together with a ping.\n' +
  '- `error`, with `code` and `detail`. If it has a `campaignId`, that subscription has ended or was refused.\n\n' +
  'The `version` of an order, a team or an entry only rises. An edit or a sell-out is sent at once. Other `stock` ' +
  'messages, and new snapshots, come at most every 0.2 s, and `place` messages every 0.5 s. These gaps grow when ' +
  'over 2,000 sockets watch a campaign on one process, to 1 s and 2 s at 10,000 sockets.\n\n' +
  'A draft is `not_found` to everyone, and a campaign with a restricted view is `not_found` to outsiders. A ' +
  'subscription ends with that error when the campaign is deleted, its view becomes restricted, or the buyer ' +
  'leaves its audience. Membership is checked every second, or every 5 s at 10,000 sockets.\n\n' +
  'While the database is away, sockets stay open and catch up afterwards. A new subscription gets `unavailable`: ' +
  'send it again.\n\n' +
  'A process that stops closes its sockets with 1001: reconnect. A bad or expired token, or a change of buyer, ' +
  'gets an `error` and then close 1008. Opening sockets faster than the setting `addressRate` answers 429.';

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
