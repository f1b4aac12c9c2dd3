import { type RowOf, typed } from '../../database/table.js';
import type { Discount } from '../../protocol/discounts.js';
import { notFound } from '../../protocol/problems.js';
import type { TeamView } from '../../protocol/teams.js';
import { toTimestamp, toTimestampOrNull } from '../../protocol/time.js';
import type { Book } from '../../rules/book.js';
import type { Needs } from '../../rules/kind.js';
import { isActive, lapse, type Order, orders } from '../../rules/orders/order.js';
import { defineLookup, defineRecord } from '../../rules/records/record-type.js';
import type { SaleTerms } from '../sale/terms.js';

export interface GroupBuyTerms extends SaleTerms {
  teamSize: number;
  formWithinSeconds: number;
  minTeamSize?: number | null;
  leaderDiscount?: Discount | null;
  memberAudienceId?: string | null;
}

export const teamRecords = defineRecord(
  'onrush_teams',
  {
    id: 'key',
    campaignId: 'key',
    state: typed<TeamView['state']>('key'),
    version: 'integer',
    size: 'integer',
    /** Seats. They stay as they were once the team has formed. */
    held: 'integer',
    paid: 'integer',
    isPrivate: 'flag',
    /** Open, public, and with a seat free. */
    listed: 'flag',
    leaderId: 'key',
    /** The wave in which it was opened. */
    waveId: 'key?',
    createdAt: 'integer',
    expiresAt: 'integer',
    /** When it closes, unless it has formed before. Null unless it is open. */
    dueAt: 'integer?',
    closedAt: 'integer?',
  },
  { key: ['id'], campaign: 'campaignId', deadline: 'dueAt', buyer: 'leaderId' },
);

export type Team = RowOf<typeof teamRecords>;

export const noTeam = notFound('team');

export const teamById = defineLookup(teamRecords, { by: ['id'] });

const ordersByLapse = defineLookup(orders, { index: 'by_team', by: ['teamId', 'lapsed'] });

/** A team always comes with its seats. */
export function needTeam(records: Needs['records'], id: string, step: 'ask' | 'expectNone' = 'ask'): void {
  records[step](teamById, { id });
  records[step](ordersByLapse, { teamId: id, lapsed: lapse.no });
}

export const teamOf = (book: Book, { teamId }: { teamId?: string | null }): Team | undefined =>
  teamId == null ? undefined : book.find(teamById, { id: teamId })[0];

export const seatsOf = (book: Book, team: Team): Order[] =>
  book.find(ordersByLapse, { teamId: team.id, lapsed: lapse.no }).filter(isActive);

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
