import type { auditDatabase } from '../app/commands/audit-database.js';

export function auditText({ ok, problems }: Awaited<ReturnType<typeof auditDatabase>>): string {
  const lines = problems.map(
    ({ check, campaignId, subject, message }) =>
      `${check}: campaign ${campaignId}, ${JSON.stringify(subject)}: ${message}`,
  );
  const verdict = ok ? 'The audit found no problems.' : `The audit failed. Problems found: ${problems.length}.`;
  return [...lines, verdict].join('\n');
}
