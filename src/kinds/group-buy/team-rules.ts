import { invalidField, notFound, Refusal } from '../../protocol/problems.js';
import type { Book } from '../../rules/book.js';
import { isMember } from '../../rules/campaigns/audience.js';
import type { ClaimRule, Offer, Trial } from '../../rules/claims/claim.js';
import { tooFewLeft } from '../../rules/claims/claim-rules.js';
import type { Order } from '../../rules/orders/order.js';
import { activeOrdersOf } from '../../rules/orders/orders-of-buyer.js';
import type { PaymentRule } from '../../rules/orders/payment.js';
import { type Deal, presentDeal } from '../sale/deal.js';
import { identitiesOf } from '../sale/identities.js';
import { limitReached } from '../sale/sale-rules.js';
import { sells } from '../sale/waves/wave.js';
import { slackOf, wavesSince } from './empty-seats.js';
import { type GroupBuyTerms, hasFreeSeat, seatsOf, type Team, teamOf } from './team.js';

const noTeam = notFound('team in this campaign');
const teamClosed = new Refusal('team_closed', 'This team takes no more members.');
const teamFull = new Refusal('team_full', 'Every seat in this team is taken.');
const privateOnJoining = invalidField('privateTeam', 'applies only to a claim that opens a team');

const forMembers = new Refusal('not_eligible', 'This buyer may open a team, but not join one.');

/** A buyer who joins a team buys in the latest wave since its own that has the item for them, so the team can still fill. */
export function dealInTeam(trial: Trial<GroupBuyTerms>): Deal {
  const { book, claim, item } = trial;
  const { discount, leaderDiscount } = book.campaign.terms;
  if (claim.request.teamId == null) return { ...presentDeal(trial), discount: leaderDiscount ?? discount };
  const team = teamOf(book, claim.request);
  const waves = team && book.campaign.terms.waves ? wavesSince(book, team).filter((wave) => sells(wave, item)) : [];
  const admitting = waves.find(({ audienceId }) => !audienceId || isMember(book, claim.buyerId, audienceId));
  // A team from before the campaign had waves was open to every buyer, for every item.
  const wave = admitting ?? (team?.waveId ? waves[0] : undefined);
  return { wave, isOnSale: wave !== undefined || !team?.waveId, discount };
}

const sharesIdentity = (seats: Order[], identities: string[]): boolean =>
  identities.some((identity) => seats.some((seat) => seat.identities?.includes(identity)));

export const oneSeat: ClaimRule<GroupBuyTerms> = ({ book, claim }) => {
  const team = teamOf(book, claim.request);
  if (!team) return undefined;
  const seats = seatsOf(book, team);
  const own = seats.filter(({ buyerId }) => buyerId === claim.buyerId);
  if (own.length === 0 && !sharesIdentity(seats, identitiesOf(book, claim))) return undefined;
  const named = book.campaign.terms.perBuyerLimit === null ? own : activeOrdersOf(book, claim.buyerId);
  return limitReached('This buyer has a seat in this team already.', named);
};

export const mayJoin: ClaimRule<GroupBuyTerms> = ({ book, claim }) => {
  const { memberAudienceId } = book.campaign.terms;
  if (claim.request.teamId == null || !memberAudienceId) return undefined;
  return isMember(book, claim.buyerId, memberAudienceId) ? undefined : forMembers;
};

export const teamHasRoom: ClaimRule = ({ book, claim: { request } }) => {
  if (request.teamId == null) return undefined;
  if (request.privateTeam) return privateOnJoining;
  const team = teamOf(book, request);
  if (!team) return noTeam;
  if (team.state !== 'open' || book.now >= team.expiresAt) return teamClosed;
  return hasFreeSeat(team) ? undefined : teamFull;
};

/** Comes after `stock`, which makes sure of the item. A seat has a unit kept for it, and a new team needs one for each. */
export const teamsCanFill: ClaimRule<GroupBuyTerms> = (trial) => {
  const { book, claim, item, quantity } = trial as Offer<GroupBuyTerms>;
  const opens = claim.request.teamId == null;
  const wanted = quantity - 1 + (opens ? book.campaign.terms.teamSize : 0);
  const slack = wanted === 0 ? 0 : slackOf(book, item, wanted);
  return slack < wanted ? tooFewLeft(opens ? book.available : slack + 1) : undefined;
};

/** A team that is still open takes late money even after the campaign's end. */
export const lateWithoutSeat: PaymentRule = (book, order) => {
  if (order.state !== 'expired') return undefined;
  const team = teamOf(book, order) as Team;
  if (team.state === 'failed') return 'team_failed';
  const sale = book as Book<GroupBuyTerms>;
  const seats = seatsOf(book, team);
  const seated =
    seats.some(({ buyerId }) => buyerId === order.buyerId) || sharesIdentity(seats, order.identities ?? []);
  const leavesEnough = slackOf(sale, book.itemOf(order), order.quantity - 1) === order.quantity - 1;
  return team.state === 'open' && hasFreeSeat(team) && !seated && leavesEnough ? undefined : 'late_payment';
};
