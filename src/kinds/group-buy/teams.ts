import { limits } from '../../protocol/limits.js';
import { invalidField } from '../../protocol/problems.js';
import type { Module } from '../../rules/kind.js';
import { isActive, orders } from '../../rules/orders/order.js';
import type { SaleTerms } from '../sale/terms.js';
import { needTeam, type Team, teamOf, teamRecords } from './team.js';
import { failTeam, reviewTeam } from './team-changes.js';
import { teamChecks } from './team-checks.js';

export interface GroupBuyTerms extends SaleTerms {
  teamSize: number;
  formWithinSeconds: number;
}

/** Each order has a seat in a team, and is confirmed once every seat is paid for. */
export const teams: Module<GroupBuyTerms, 'group_buy'> = {
  records: [teamRecords],
  checks: teamChecks,
  editable: ['formWithinSeconds'],
  copy: ({ teamSize }) => ({ teamSize, formWithinSeconds: limits.durationSeconds }),

  refuseTerms({ teamSize }, items, before) {
    const stock = items.reduce((units, item) => units + item.stock, 0);
    if (before || stock >= teamSize) return undefined;
    return invalidField('teamSize', `is more than the stock of ${stock}, so no team could form`);
  },

  linkOf: ({ teamId }) => teamId,

  needs({ records }, { teamId }) {
    if (teamId != null) needTeam(records, teamId);
  },

  needsToCatchUp({ records }, book) {
    for (const { id } of book.loaded(teamRecords)) needTeam(records, id);
    // Any of these may be closed. An order that is active and not confirmed is in an open team.
    for (const order of book.loaded(orders)) {
      if (isActive(order) && order.confirmedAt === null) needTeam(records, order.teamId as string);
    }
  },

  afterMove(book, order) {
    if (book.campaign.voidedAt === null) reviewTeam(book, teamOf(book, order) as Team);
  },

  catchUp(book) {
    for (const team of book.loaded(teamRecords)) reviewTeam(book, team);
  },

  applyVoid(book) {
    for (const team of book.loaded(teamRecords)) if (team.state === 'open') failTeam(book, team, 'campaign_voided');
  },
};
