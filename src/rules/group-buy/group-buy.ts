import type { NewCampaign } from '../../protocol/campaign-requests.js';
import type { OrderView } from '../../protocol/orders.js';
import { invalidField, notFound, Refusal } from '../../protocol/problems.js';
import type { ClaimRule, Offer, Trial } from '../claims/claim.js';
import { eligibility, replay, status, stock, tooFewLeft, window } from '../claims/claim-rules.js';
import type { Kind } from '../kind.js';
import { isActive } from '../orders/order.js';
import { placeOrder } from '../orders/transitions.js';
import { draftHold, planSale, type SaleTerms, sale } from '../sale/sale.js';
import { buyerLimit, expectedPrice, limitReached, unpaidHolds } from '../sale/sale-rules.js';
import { hasFreeSeat, type Team, teamView } from './team.js';
import { reviewTeam } from './team-changes.js';

interface GroupBuyTerms extends SaleTerms {
  teamSize: number;
  formWithinSeconds: number;
}

const noTeam = notFound('team in this campaign');
const teamClosed = new Refusal('team_closed', 'This team takes no more members.');
const teamFull = new Refusal('team_full', 'Every seat in this team is taken.');
const privateOnJoining = invalidField('privateTeam', 'applies only to a claim that opens a team');

const teamToJoin = ({ book, claim }: Trial): Team | undefined => book.teams.get(claim.request.teamId ?? '');

const oneSeat: ClaimRule<GroupBuyTerms> = ({ book, claim, earlier }) => {
  const { teamId } = claim.request;
  const seat = teamId != null && earlier.find((order) => order.teamId === teamId && isActive(order));
  if (!seat) return undefined;
  // With the limit lifted, the buyer's other orders are here only if another command of the batch needed them.
  const named = book.campaign.terms.perBuyerLimit === null ? [seat] : earlier;
  return limitReached('This buyer has a seat in this team already.', named);
};

const teamHasRoom: ClaimRule = (trial) => {
  if (trial.claim.request.teamId == null) return undefined;
  if (trial.claim.request.privateTeam) return privateOnJoining;
  const team = teamToJoin(trial);
  if (!team) return noTeam;
  if (team.state !== 'open' || trial.book.now >= team.expiresAt) return teamClosed;
  return hasFreeSeat(team) ? undefined : teamFull;
};

/** Each of the other seats will need at least one unit, of any item. */
const newTeamCanFill: ClaimRule<GroupBuyTerms> = ({ book, claim, quantity }) => {
  if (claim.request.teamId != null) return undefined;
  const { available } = book;
  return available < quantity + book.campaign.terms.teamSize - 1 ? tooFewLeft(available) : undefined;
};

function takeSeat(offer: Offer<GroupBuyTerms>, team: Team): OrderView {
  const order = draftHold(offer, team.expiresAt);
  order.teamId = team.id;
  const view = placeOrder(offer.book, order);
  reviewTeam(offer.book, team);
  return view;
}

function openTeam(offer: Offer<GroupBuyTerms>): OrderView {
  const { book, claim } = offer;
  const { id: campaignId, terms } = book.campaign;
  const team: Team = {
    id: book.batch.newId(),
    campaignId,
    state: 'open',
    version: 0,
    size: terms.teamSize,
    held: 0,
    paid: 0,
    isPrivate: claim.request.privateTeam ?? false,
    listed: false,
    leaderId: claim.buyerId,
    createdAt: book.now,
    expiresAt: book.now + terms.formWithinSeconds * 1000,
    dueAt: null,
    closedAt: null,
  };
  book.teams.set(team.id, team);
  const view = takeSeat(offer, team);
  book.batch.announce('team.opened', teamView(team));
  return view;
}

export const groupBuy: Kind<GroupBuyTerms, NewCampaign & { kind: 'group_buy' }> = {
  ...sale,
  editable: [...sale.editable, 'formWithinSeconds'],
  claimRules: [
    replay,
    buyerLimit,
    oneSeat,
    ...eligibility,
    unpaidHolds,
    status,
    window,
    teamHasRoom,
    stock,
    newTeamCanFill,
    expectedPrice,
  ],

  plan: (id, request, terms) =>
    planSale(id, request, { ...terms, teamSize: request.teamSize, formWithinSeconds: request.formWithinSeconds }),

  limits: (terms) => ({ ...sale.limits(terms), seats: terms.teamSize }),

  grant(offer) {
    const team = teamToJoin(offer);
    return team ? takeSeat(offer, team) : openTeam(offer);
  },

  afterMove: (book, order) => reviewTeam(book, book.teams.get(order.teamId as string) as Team),
};
