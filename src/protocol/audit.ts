import { z } from 'zod';

const checks = [
  "`stock`: an item's counters differ from its orders, or the orders pass its stock. For a packet, the shares and the remainder do not fit the total.",
  '`buyer_limit`: a buyer has more units than the highest limit that the campaign has sold under.',
  '`item_limit`, `wave_limit`, `identity_limit`: the same for an item, for a wave, or for buyers who share an identity.',
  '`identity`: the stored identities differ from their orders.',
  "`wave`: a wave's counts differ from its orders.",
  "`unreleased`: the units kept back differ from the later waves' releases.",
  '`deadline`: a hold has no deadline that a sweep will find.',
  '`packet_remainder`: a packet has ended with money that is neither awarded nor returned.',
  "`payment`: a payment's charge neither pays for its order nor is refunded in full.",
  "`refunded`: a payment's refunds add up to more than it charged, or differ from what its order counts.",
  "`order_refunds`: an order's sums differ from its refunds.",
  "`refunded_order`: an order's refunded units or money do not fit its state, quantity or charge.",
  '`paid_order`, `refund`: a paid order that is not free, or a refund, has no payment.',
  "`team`: a team's state or counts differ from its orders.",
  "`seat`: an order's team is missing.",
  '`empty_seats`: the count of empty seats differs from the open teams.',
  "`line`: a line's counts differ from its entries.",
  '`entry_order`: a winning entry has no matching order, or another entry has an order.',
  '`line_passed`, `line_jumped`: somebody got units ahead of an entry that was owed them.',
  '`line_idle`: units are free while an entry waits that could take them.',
  "`draw`, `draw_order`: a draw's counts or ranks do not fit its entries.",
  '`shared_reference`, a warning: one payment reference paid for orders of different buyers.',
];

const findings = z
  .array(
    z.object({
      check: z.string().describe(['The check that failed, and what it found:\n', ...checks].join('\n- ')),
      campaignId: z.string(),
      subject: z.string().describe('The SKU, buyer, order, team, payment or refund at fault.'),
      message: z.string(),
      figures: z
        .record(z.string(), z.string())
        .describe('What the message is made from, by name. Amounts are in minor units.'),
    }),
  )
  .describe('At most 100 from each check.');

export const auditReport = z.object({
  ok: z.boolean(),
  problems: findings,
  warnings: findings.describe('Worth a look. They do not fail the audit.'),
});

export type AuditReport = z.infer<typeof auditReport>;
