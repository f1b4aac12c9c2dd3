import type { Database } from '../../database/database.js';
import type { Statement } from '../../database/statement.js';
import { selectText } from '../../database/table.js';
import type { AuditReport } from '../../protocol/audit.js';
import type { Refusal } from '../../protocol/problems.js';
import type { Check } from '../../rules/check.js';
import { noCampaign } from '../../rules/decide.js';
import { type Kinds, modulesOf } from '../../rules/kind.js';
import { notRehearsed } from '../rehearsals/set-apart.js';
import { moneyChecks } from './money-checks.js';
import { stockChecks } from './stock-checks.js';

const problemsPerCheck = 100;

function selectProblems(check: Check, campaignId: string | undefined): Statement<AuditReport['problems'][number]> {
  const params: string[] = [];
  const sql = check.sql((column) => {
    // A rehearsal's rows do not add up while they are being removed.
    if (campaignId === undefined) return notRehearsed(column);
    params.push(campaignId);
    return `${column} = ?`;
  });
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
      const [found] = await run([selectText('SELECT id FROM onrush_campaigns WHERE id = ?', campaignId)]);
      if (found.length === 0) return noCampaign;
    }
    const checks = [...stockChecks, ...moneyChecks, ...modulesOf(kinds).flatMap((module) => module.checks ?? [])];
    const problems = (await commit(checks.map((check) => selectProblems(check, campaignId)))).flat();
    return { ok: problems.length === 0, problems };
  });
}
