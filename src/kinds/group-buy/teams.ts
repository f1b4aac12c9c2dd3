import { teamSettings } from '../../protocol/campaign-requests.js';
import { limits } from '../../protocol/limits.js';
import { invalidField } from '../../protocol/problems.js';
import type { Book } from '../../rules/book.js';
import { membership } from '../../rules/campaigns/audience.js';
import type { Module } from '../../rules/kind.js';
import { isActive, orders } from '../../rules/orders/order.js';
import { countsIn, seatCounts, seatCountsOfCampaign, slackOf, wavesSince } from './empty-seats.js';
import { type GroupBuyTerms, needTeam, type Team, teamOf, teamRecords } from './team.js';
import { failTeam, reviewTeam } from './team-changes.js';
import { teamChecks } from './team-checks.js';

/** Each order has a seat in a team, and is confirmed once every seat is paid for. */
export const teams: Module<GroupBuyTerms, 'group_buy'> = {
  records: [teamRecords, seatCounts],
  parts: () => [seatCountsOfCampaign],
  checks: teamChecks,
  editable: Object.keys(teamSettings),
  planned: ['teamSize'],
  copy: ({ teamSize, leaderDiscount }) => ({ teamSize, leaderDiscount, formWithinSeconds: limits.durationSeconds }),
  audiencesIn: ({ memberAudienceId }: { memberAudienceId?: string | null }) => [['memberAudienceId', memberAudienceId]],

  view({ campaign }) {
    const { minTeamSize = null, leaderDiscount = null, memberAudienceId = null } = campaign.terms;
    return { minTeamSize, leaderDiscount, memberAudienceId };
  },

  refuseTerms({ teamSize, minTeamSize }, items, before) {
    if (minTeamSize && minTeamSize > teamSize)
      return invalidField('minTeamSize', `must not be more than teamSize, which is ${teamSize}`);
    const stock = items.reduce((units, item) => units + item.stock, 0);
    if (before || stock >= teamSize) return undefined;
    return invalidField('teamSize', `is more than the stock of ${stock}, so no team could form`);
  },

  linkOf: ({ teamId }) => teamId,
  spareUnits: slackOf,
  outstanding: (book) => (countsIn(book).some(({ seats }) => seats > 0) ? 'a team is still open' : undefined),
  hints: ({ campaign: { terms } }) => (terms.memberAudienceId ? { audienceIds: [terms.memberAudienceId] } : undefined),

  needs({ records, book }, { teamId }, claim) {
    if (teamId == null) return;
    needTeam(records, teamId);
    const sale = book as Book<GroupBuyTerms> | undefined;
    if (!claim || !sale?.campaign.terms.waves) return;
    for (const { audienceId } of wavesSince(sale))
      if (audienceId) records.ask(membership, { buyerId: claim.buyerId, audienceId });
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
