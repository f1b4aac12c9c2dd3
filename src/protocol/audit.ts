import { z } from 'zod';

const findings = z
  .array(
    z.object({
      check: z.string().describe('The name of the check that failed.'),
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
