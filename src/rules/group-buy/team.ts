import type { TeamView } from '../../protocol/teams.js';
import { toTimestamp, toTimestampOrNull } from '../timestamps.js';

export interface Team {
  id: string;
  campaignId: string;
  state: TeamView['state'];
  version: number;
  size: number;
  /** Seats. They stay as they were once the team has formed. */
  held: number;
  paid: number;
  isPrivate: boolean;
  /** Open, public, and with a seat free. */
  listed: boolean;
  leaderId: string;
  createdAt: number;
  expiresAt: number;
  /** When it fails, unless it has formed. Null unless it is open. */
  dueAt: number | null;
  closedAt: number | null;
}

export const hasFreeSeat = ({ held, paid, size }: Team): boolean => held + paid < size;

/** What anyone may see. */
export const shownTeamView = (team: Team): TeamView => ({
  id: team.id,
  campaignId: team.campaignId,
  state: team.state,
  version: team.version,
  size: team.size,
  held: team.held,
  paid: team.paid,
  createdAt: toTimestamp(team.createdAt),
  expiresAt: toTimestamp(team.expiresAt),
});

export function teamView(team: Team): TeamView {
  const view = shownTeamView(team);
  view.leaderId = team.leaderId;
  view.private = team.isPrivate;
  view.closedAt = toTimestampOrNull(team.closedAt);
  return view;
}
