import { markTarget } from '../../database/copy/copy-mark.js';
import { copyRows, countRows } from '../../database/copy/copy-rows.js';
import { storedTables } from '../../database/copy/stored-tables.js';
import type { Database, Run } from '../../database/database.js';
import { singleRows } from '../../database/migrations/001-first-format/first-format.js';
import { selectNumber } from '../../database/table.js';
import { kinds } from '../../kinds/kinds.js';
import { audit } from '../../ledger/audit/audit.js';
import { Nodes } from '../../nodes/nodes.js';
import type { AuditReport } from '../../protocol/audit.js';
import { checkSetting, type Flags, readDatabaseAddress } from '../config/config.js';
import { connect, describeDatabase } from '../start/connect.js';

export type CopyReport = Awaited<ReturnType<typeof copyDatabase>>;

type OnProgress = (copied: number, total: number) => void;

async function requireUnserved(database: Database, which: string): Promise<void> {
  const processes = await new Nodes(database).describeLive();
  if (!processes) return;
  throw new Error(
    `The ${which} is being served by ${processes}. Stop every process first. One that was killed counts for 6 seconds more.`,
  );
}

/** A first start leaves a link for the first owner and a record of it, which are no reason to refuse. */
const notFromFirstStart: Record<string, string> = {
  onrush_links: 'WHERE operator_id IS NOT NULL',
  onrush_activity: "WHERE operation <> 'createLink'",
};

async function requireEmpty(run: Run): Promise<void> {
  const names = storedTables.map(({ name }) => name).filter((name) => !(name in singleRows()));
  const found = await run(
    names.map((name) => selectNumber(`SELECT 1 FROM ${name} ${notFromFirstStart[name] ?? ''} LIMIT 1`)),
  );
  const used = names.filter((_, place) => found[place]?.length);
  if (used.length > 0) throw new Error(`The target holds data, in ${used.join(', ')}. Copy into an empty database.`);
}

const failedChecks = ({ problems }: AuditReport): string => problems.map(({ check }) => check).join();

/** The source is counted afresh, not in the snapshot that was copied, which shows up what was added to it meanwhile. */
async function verify(source: Database, target: Database) {
  const report = (await audit(target, kinds)) as AuditReport;
  if (!report.ok && failedChecks(report) !== failedChecks((await audit(source, kinds)) as AuditReport)) {
    throw new Error(`The target's audit differs from the source's: ${report.problems[0]?.message}`);
  }
  const [expected, rows] = await Promise.all([countRows(source), countRows(target)]);
  await Promise.all([requireUnserved(source, 'source'), requireUnserved(target, 'target')]);
  for (const [table, count] of Object.entries(expected)) {
    if (rows[table] === count) continue;
    throw new Error(`${table} has ${count} rows in the source and ${rows[table]} in the target. Was either in use?`);
  }
  return { rows, audit: report };
}

async function copyAndVerify(source: Database, target: Database, onProgress: OnProgress) {
  await requireUnserved(target, 'target');
  const total = Object.values(await countRows(source)).reduce((sum, count) => sum + count);
  const marked = await markTarget(target, requireEmpty);
  try {
    let copied = 0;
    await copyRows(source, target, marked, (rows) => {
      copied += rows;
      onProgress(copied, total);
    });
    const verified = await verify(source, target);
    await marked.unmark();
    return verified;
  } catch (error) {
    throw new Error(
      `The copy failed. ${(error as Error).message}\nThe source is unchanged. The target cannot be served until a copy into it succeeds.`,
    );
  }
}

/** Only reads the source. The audit is the target's, and any problem in it is the source's too. */
export async function copyDatabase(options: Flags & { from?: string; to: string }, onProgress: OnProgress) {
  const given = checkSetting('databaseUrl', options.from, '--from');
  const sourceAddress = given ?? readDatabaseAddress(options);
  const targetAddress = checkSetting('databaseUrl', options.to, '--to') as typeof sourceAddress;
  const source = await connect(sourceAddress, { readOnly: true }, given && '--from');
  try {
    await requireUnserved(source, 'source');
    const target = await connect(targetAddress, { readOnly: false, asCopyTarget: true }, '--to');
    const verified = await copyAndVerify(source, target, onProgress).finally(() => target.close());
    return { from: describeDatabase(sourceAddress), to: describeDatabase(targetAddress), ...verified };
  } finally {
    await source.close();
  }
}
