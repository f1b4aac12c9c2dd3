import type { AuditReport } from '../protocol/audit.js';
import type { CampaignView } from '../protocol/campaigns.js';
import { percentilesOf } from './tally.js';
import type { Played } from './threads.js';

/** `onrush rehearse --help` says what each field means. */
export type Report = ReturnType<typeof reportOn>;

export interface Run extends Played {
  original: CampaignView;
  /** As it stood after the last buyer. */
  copy: CampaignView;
  audit: AuditReport;
}

const toSeconds = (ms: number): number => Math.round(ms) / 1000;

function unitsOf(copy: CampaignView): { stock: number; left: number } {
  if (copy.kind === 'red_packet') return { stock: copy.shares, left: copy.remainingShares };
  const sum = (field: 'stock' | 'available'): number => copy.items.reduce((units, item) => units + item[field], 0);
  return { stock: sum('stock'), left: sum('available') };
}

function notesOn({ original, tally, generatorLoad }: Run): string[] {
  const { protection, audience } = original;
  const queued = original.kind === 'flash_sale' && original.intake === 'queued';
  const { rate_limited, http_429, paused, not_eligible, no_answer } = tally.refused;
  const notes: [applies: unknown, note: string][] = [
    [protection && protection.captcha !== 'none', 'The captcha was left out.'],
    [
      protection?.waitingRoom,
      `The waiting room was left out. It admits ${protection?.waitingRoom?.admitPerSecond} buyers a second.`,
    ],
    [audience, 'The audience was left out, as no made-up buyer is in it.'],
    [queued && tally.won > 0 && tally.tickets.count === 0, 'Claims went direct: the server has no queue that is up.'],
    [rate_limited ?? http_429, 'A rate limit refused buyers, who all came from this one address.'],
    [paused, 'Claims are switched off in the settings (claimsEnabled).'],
    [not_eligible, 'The rollout in the settings kept buyers out (rolloutPercent).'],
    [no_answer, 'Some buyers got no answer: the server was away, or a limit on connections or open files was met.'],
    [generatorLoad > 0.9, 'This command was fully busy, so the server may be faster. Give it more --threads.'],
  ];
  return notes.filter(([applies]) => applies).map(([, note]) => note);
}

export function reportOn(run: Run) {
  const { original, copy, tally, startedAt, endedAt } = run;
  const { stock, left } = unitsOf(copy);
  // A group buy's last units may be too few for another team.
  const soldOut = left === 0 || (copy.kind === 'group_buy' && left < copy.teamSize && 'too_few_left' in tally.refused);
  const problems = [...run.audit.problems];
  if (tally.won > stock - left) {
    const message = `${tally.won} buyers were told that they won, and ${stock - left} units are taken.`;
    problems.push({ check: 'told_wins', campaignId: copy.id, subject: '', message, figures: {} });
  }
  return {
    campaignId: original.id,
    kind: original.kind,
    buyers: tally.done,
    connections: run.connections,
    seconds: toSeconds(endedAt - startedAt),
    buyersPerSecond: Math.round((tally.done * 1000) / (endedAt - startedAt)),
    latencyMs: percentilesOf(tally.claims),
    ticketWaitMs: percentilesOf(tally.tickets),
    stock,
    won: tally.won,
    refused: tally.refused,
    retries: tally.retries,
    soldOutAfterSeconds: soldOut && tally.won > 0 ? toSeconds(tally.lastWinAt - startedAt) : null,
    threads: run.threads,
    generatorLoad: Math.round(run.generatorLoad * 100) / 100,
    audit: { ...run.audit, ok: problems.length === 0, problems },
    notes: notesOn(run),
  };
}
