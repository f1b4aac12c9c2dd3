import { invalidField, notFound, Refusal } from '../../protocol/problems.js';
import type { ClaimRule } from '../../rules/claims/claim.js';
import { tooFewLeft } from '../../rules/claims/claim-rules.js';
import { activeOrdersOf } from '../../rules/orders/orders-of-buyer.js';
import type { PaymentRule } from '../../rules/orders/payment.js';
import { limitReached } from '../sale/sale-rules.js';
import { hasFreeSeat, seatsOf, type Team, teamOf } from './team.js';
import type { GroupBuyTerms } from './teams.js';

const noTeam = notFound('team in this campaign');
const teamClosed = new Refusal('team_closed', 'This team takes no more members.');
const teamFull = new Refusal('team_full', 'Every seat in this team is taken.');
const privateOnJoining = invalidField('privateTeam', 'applies only to a claim that opens a team');

export const oneSeat: ClaimRule<GroupBuyTerms> = ({ book, claim: { buyerId, request } }) => {
  const team = teamOf(book, request);
  const seat = team && seatsOf(book, team).find((order) => order.buyerId === buyerId);
  if (!seat) return undefined;
  const named = book.campaign.terms.perBuyerLimit === null ? [seat] : activeOrdersOf(book, buyerId);
  return limitReached('This buyer has a seat in this team already.', named);
};

export const teamHasRoom: ClaimRule = ({ book, claim: { request } }) => {
  if (request.teamId == null) return undefined;
  if (request.privateTeam) return privateOnJoining;
  const team = teamOf(book, request);
  if (!team) return noTeam;
  if (team.state !== 'open' || book.now >= team.expiresAt) return teamClosed;
  return hasFreeSeat(team) ? undefined : teamFull;
};

/** Each of the other seats will need at least one unit, of any item. */
export const newTeamCanFill: ClaimRule<GroupBuyTerms> = ({ book, claim, quantity }) => {
  if (claim.request.teamId != null) return undefined;
  const { available } = book;
  return available < quantity + book.campaign.terms.teamSize - 1 ? tooFewLeft(available) : undefined;
};

/** A team that is still open takes late money even after the campaign's end. */
export const lateWithoutSeat: PaymentRule = (book, order) => {
  if (order.state !== 'expired') return undefined;
  const team = teamOf(book, order) as Team;
  if (team.state === 'failed') return 'team_failed';
  const seated = seatsOf(book, team).some(({ buyerId }) => buyerId === order.buyerId);
  return team.state === 'open' && hasFreeSeat(team) && !seated ? undefined : 'late_payment';
};
