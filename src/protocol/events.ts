import { z } from 'zod';
import { campaign, item } from './campaigns.js';
import { entry } from './entries.js';
import { refund } from './money.js';
import { order } from './orders.js';
import { pageQuery } from './pages.js';
import { team } from './teams.js';
import { timestamp } from './values.js';
import { wave } from './waves.js';

/** What each type means, for the API reference and the manual. */
export const eventDescriptions = {
  'order.held': 'A claim or an entry has won. The order holds its units until it is paid, cancelled or expired.',
  'order.paid': 'The order is paid. Do not ship yet: wait for `order.confirmed`.',
  'order.confirmed':
    'Ship the order. It fires on payment in a flash sale or a draw, and when the team forms in a group buy.',
  'order.expired': 'The hold was not paid in time, and its units are released. Close the payment at your provider.',
  'order.cancelled': 'The hold was cancelled, and its units are released. Close the payment at your provider.',
  'order.partly_refunded': 'A refund did not take the last unit. Ship only `quantity` less `refundedQuantity`.',
  'order.refunded': 'The last unit of the order was refunded. Stop the shipment.',
  'order.refused': "A queued claim has lost. The order's `code` says why.",
  'order.awarded': 'A buyer has won a share of a red packet. Pay it out, then settle the order.',
  'order.settled': 'The shop has reported that the share is paid out.',
  'team.opened': 'A buyer has opened a team.',
  'team.formed': 'The team has formed. Each paid member also gets `order.confirmed`.',
  'team.failed': 'The team will not form. Its paid members are refunded.',
  'entry.waiting': 'A buyer has joined a waiting list or entered a draw.',
  'entry.won': 'The entry has won an order. Tell the buyer, because their time to pay is running.',
  'entry.withdrawn': 'The entry was withdrawn from its line.',
  'entry.lost': 'The entry can no longer win. Its `code` says why.',
  'refund.due': 'You owe this money. Pay it out, then complete the refund.',
  'refund.completed': 'The shop has reported that the refund is paid out.',
  'campaign.created': 'A campaign was created. Drafts are announced too, so look at its `status`.',
  'campaign.updated':
    "The campaign's settings, items or stock were edited, or it was voided. Sales do not fire this event.",
  'campaign.started':
    'The campaign has reached `startsAt`, or was published after that time. It fires again if you move the start ' +
    'into the future.',
  'campaign.sold_out': 'No unit is available or unreleased. The campaign can sell out again after units come back.',
  'campaign.ended': 'The campaign has ended or was voided.',
  'campaign.deleted': 'The campaign was deleted.',
  'wave.started': 'A wave has opened.',
  'item.sold_out':
    "The item's `available` has reached 0. It does not fire for a new item, in a draft, or after the sale is over.",
  'item.restocked':
    "The item's `available` has risen from 0. It does not fire for a new item, in a draft, after the sale is over, " +
    'or for units that a waiting list or a draw takes at once.',
};

const listOfTypes = Object.entries(eventDescriptions).map(([type, description]) => `- \`${type}\`: ${description}`);

type Described = keyof typeof eventDescriptions;

const about = <const Types extends readonly [Described, ...Described[]], Data extends z.ZodType>(
  types: Types,
  data: Data,
) => z.object({ id: z.string(), type: z.enum(types), timestamp, data });

export const event = z
  .union([
    about(
      [
        'order.held',
        'order.paid',
        'order.confirmed',
        'order.expired',
        'order.cancelled',
        'order.partly_refunded',
        'order.refunded',
        'order.refused',
        'order.awarded',
        'order.settled',
      ],
      order,
    ),
    about(['team.opened', 'team.formed', 'team.failed'], team),
    about(['entry.waiting', 'entry.won', 'entry.withdrawn', 'entry.lost'], entry),
    about(['refund.due', 'refund.completed'], refund),
    about(
      [
        'campaign.created',
        'campaign.updated',
        'campaign.started',
        'campaign.sold_out',
        'campaign.ended',
        'campaign.deleted',
      ],
      campaign,
    ),
    about(['wave.started'], wave.extend({ campaignId: z.string() })),
    about(
      ['item.sold_out', 'item.restocked'],
      item.extend({ id: z.string().describe('Its SKU.'), campaignId: z.string() }),
    ),
  ])
  .meta({ id: 'Event', description: '`data` is the resource after the change. `id` is the same on every delivery.' });

export const eventTypes = event.options.flatMap(({ shape }) => shape.type.options as Event['type'][]);

export const eventType = z.enum(eventTypes);

export const campaignIdOf = ({ data }: Pick<Event, 'data'>): string =>
  'campaignId' in data ? data.campaignId : data.id;

export const eventQuery = pageQuery.omit({ order: true }).extend({
  after: z
    .string()
    .regex(/^\d{0,15}$/, 'must be the `next` of an earlier answer')
    .transform((cursor) => (cursor === '' ? undefined : Number(cursor)))
    .optional()
    .describe('The `next` of the answer before. Without it, the feed starts at the oldest event kept.'),
});

export const eventPage = z.object({
  data: z.array(event).describe(`The types of event are these.\n\n${listOfTypes.join('\n')}`),
  next: z.string().describe('The cursor to resume from, also when `data` is empty.'),
});

export type Event = z.infer<typeof event>;
export type EventQuery = z.output<typeof eventQuery>;
export type EventPage = z.infer<typeof eventPage>;
