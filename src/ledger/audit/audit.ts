import type { Database } from '../../database/database.js';
import type { Statement } from '../../database/statement.js';
import { selectText } from '../../database/table.js';
import type { AuditReport } from '../../protocol/audit.js';
import type { Refusal } from '../../protocol/problems.js';
import type { Check } from '../../rules/check.js';
import { noCampaign } from '../../rules/decide.js';
import { type Kinds, modulesOf } from '../../rules/kind.js';
import { selectDeleted } from '../clear-away.js';
import { notRehearsed } from '../rehearsals/set-apart.js';
import { moneyChecks, moneyWarnings } from './money-checks.js';
import { stockChecks } from './stock-checks.js';

const problemsPerCheck = 100;

function selectProblems(
  check: Check,
  campaignId: string | undefined,
  deletedIds: string[],
  clock: string,
): Statement<AuditReport['problems'][number]> {
  const params: string[] = [];
  const sql = check.sql(
    (column) => {
      params.push(...(campaignId === undefined ? deletedIds : [campaignId]));
      if (campaignId !== undefined) return `${column} = ?`;
      return [notRehearsed(column), ...deletedIds.map(() => `${column} <> ?`)].join(' AND ');
    },
    campaignId === undefined,
    clock,
  );
  return {
    sql: `${sql} LIMIT ${problemsPerCheck}`,
    params,
    decode(cells) {
      const [campaignId = '', subject = '', ...facts] = cells.map(String);
      const figures = Object.fromEntries(check.figures.map((name, place) => [name, facts[place] as string]));
      return { check: check.name, campaignId, subject, message: check.explain(...facts), figures };
    },
  };
}

/** Recounts stock, limits, money and what the modules keep from the rows of one snapshot. It shares no logic with the rules. */
export function audit(database: Database, kinds: Kinds, campaignId?: string): Promise<AuditReport | Refusal> {
  return database.snapshot('maintenance', async ({ run, commit }) => {
    if (campaignId !== undefined) {
      const [found] = await run([
        selectText('SELECT id FROM onrush_campaigns WHERE id = ? AND deleted = 0', campaignId),
      ]);
      if (found.length === 0) return noCampaign;
    }
    // Their rows do not add up while they are being cleared away.
    const [deletedIds] = await run([selectDeleted]);
    const checks = [...stockChecks, ...moneyChecks, ...modulesOf(kinds).flatMap((module) => module.checks ?? [])];
    const found = await commit(
      [...checks, ...moneyWarnings].map((check) =>
        selectProblems(check, campaignId, deletedIds, database.dialect.clock),
      ),
    );
    const problems = found.slice(0, checks.length).flat();
    return { ok: problems.length === 0, problems, warnings: found.slice(checks.length).flat() };
  });
}
