import type { OrderView } from '../../protocol/orders.js';
import type { Offer } from '../../rules/claims/claim.js';
import { eligibility, replay, schedule, stock } from '../../rules/claims/claim-rules.js';
import type { Kind } from '../../rules/kind.js';
import { placeOrder } from '../../rules/orders/transitions.js';
import { anyMoney, lateWithoutRoom } from '../sale/payment-rules.js';
import { draftHold, limitsOfSale, planSale, pricedItems } from '../sale/sale.js';
import { buyerLimit, expectedPrice, unpaidHolds } from '../sale/sale-rules.js';
import { needTeam, type Team, teamOf, teamRecords, teamView } from './team.js';
import { reviewTeam } from './team-changes.js';
import { lateWithoutSeat, newTeamCanFill, oneSeat, teamHasRoom } from './team-rules.js';
import { type GroupBuyTerms, teams } from './teams.js';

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
  needTeam(book.batch.records, team.id, 'expectNone');
  book.add(teamRecords, team);
  const view = takeSeat(offer, team);
  book.batch.announce('team.opened', teamView(team));
  return view;
}

export const groupBuy: Kind<GroupBuyTerms, 'group_buy'> = {
  modules: [teams, pricedItems],
  claimRules: [
    replay,
    buyerLimit,
    oneSeat,
    ...eligibility,
    unpaidHolds,
    // A team that opened in time can still fill.
    schedule(({ teamId }) => teamId != null),
    teamHasRoom,
    stock,
    newTeamCanFill,
    expectedPrice,
  ],
  paymentRules: [...anyMoney, lateWithoutSeat, lateWithoutRoom],

  plan: ({ id, request }, terms) =>
    planSale(id, request, { ...terms, teamSize: request.teamSize, formWithinSeconds: request.formWithinSeconds }),

  limits: (terms) => ({ ...limitsOfSale(terms), linkedOrders: terms.teamSize }),

  grant(offer) {
    const team = teamOf(offer.book, offer.claim.request);
    return team ? takeSeat(offer, team) : openTeam(offer);
  },
};
