import { kinds } from '../../kinds/kinds.js';
import { audit } from '../../ledger/audit/audit.js';
import type { AuditReport } from '../../protocol/audit.js';
import { Refusal } from '../../protocol/problems.js';
import { type Flags, readDatabaseAddress } from '../config/config.js';
import { connect } from '../start/connect.js';

/** Needs no running server, and writes nothing. */
export async function auditDatabase(flags: Flags, campaignId: string | undefined): Promise<AuditReport> {
  const database = await connect(readDatabaseAddress(flags), { readOnly: true });
  const report = await audit(database, kinds, campaignId).finally(() => database.close());
  if (report instanceof Refusal) throw new Error(report.detail);
  return report;
}
