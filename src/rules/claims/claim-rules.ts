import type { Restriction } from '../../protocol/campaign-requests.js';
import type { ClaimRequest } from '../../protocol/claims.js';
import { invalidField, Refusal } from '../../protocol/problems.js';
import { isOver } from '../campaigns/campaign.js';
import { availableOf, noItem } from '../campaigns/item.js';
import { findByKey, keyReused } from '../campaigns/request-key.js';
import type { ClaimRule, Trial } from './claim.js';

// The rules that several kinds share. Each kind lists those that it uses, in order.

const shopOnly = new Refusal('forbidden', 'Only the shop can claim in this campaign.');
const claimsOff = new Refusal('paused', 'Claims are switched off for now.');
const outsideRollout = new Refusal('not_eligible', 'This campaign is not yet open to this buyer.');
const outsideAudience = new Refusal('not_eligible', 'This campaign is not open to this buyer.');
const noPass = new Refusal(
  'pass_required',
  "Ask this campaign's /passes for a path to claim at. A path lasts a minute.",
);
const voided = new Refusal('ended', 'This campaign has been called off.');
const paused = new Refusal('paused', 'This campaign is paused.');
const notStarted = new Refusal('not_started', 'This campaign has not started.');
const ended = new Refusal('ended', 'This campaign has ended.');
export const soldOut = new Refusal('sold_out', 'Nothing is left.');
const skuNeeded = invalidField('sku', 'is needed, as the campaign has several items');

export function isShutOutOf(restriction: Restriction, { book, claim }: Trial): boolean {
  return book.campaign.terms.audience?.restricts.includes(restriction) === true && !book.members?.has(claim.buyerId);
}

export const isHiddenFrom = (trial: Trial): boolean => !trial.claim.byShop && isShutOutOf('view', trial);

export const replay: ClaimRule = ({ claim, earlier }) => {
  const order = findByKey(earlier, claim);
  return order && order.fingerprint !== claim.fingerprint ? keyReused : order;
};

export const without =
  (...fields: (keyof ClaimRequest)[]): ClaimRule =>
  ({ book, claim }) => {
    const given = fields.find((field) => claim.request[field] != null && claim.request[field] !== false);
    return given && invalidField(given, `does not apply to a ${book.campaign.kind}`);
  };

const caller: ClaimRule = ({ book, claim }) => (book.campaign.terms.shopOnly && !claim.byShop ? shopOnly : undefined);

const killSwitch: ClaimRule = ({ claim }) => (claim.claimsEnabled ? undefined : claimsOff);

const rollout: ClaimRule = ({ claim }) => (claim.inRollout ? undefined : outsideRollout);

const audience: ClaimRule = (trial) => (isShutOutOf('join', trial) ? outsideAudience : undefined);

const pass: ClaimRule = ({ book, claim }) =>
  book.campaign.terms.protection?.pass && !claim.hasPass ? noPass : undefined;

/** Who may take part at all. */
export const eligibility: readonly ClaimRule[] = [caller, killSwitch, rollout, audience, pass];

/** A team that opened in time can still fill. Nothing else takes stock after the end, not even an earlier ticket. */
const comesTooLate = ({ book, claim }: Trial): boolean =>
  claim.request.teamId == null && isOver(book.campaign, book.now);

export const status: ClaimRule = (trial) => {
  const { campaign } = trial.book;
  if (campaign.voidedAt !== null) return voided;
  return campaign.paused && !comesTooLate(trial) ? paused : undefined;
};

export const window: ClaimRule = (trial) => {
  if (trial.book.now < trial.book.campaign.startsAt) return notStarted;
  return comesTooLate(trial) ? ended : undefined;
};

export const missingItem = ({ claim }: Trial): Refusal => (claim.request.sku == null ? skuNeeded : noItem);

export const tooFewLeft = (available: number): Refusal =>
  new Refusal('too_few_left', `Only ${available} left.`, { available });

export const stock: ClaimRule = (trial) => {
  if (!trial.item) return missingItem(trial);
  const available = availableOf(trial.item);
  if (available === 0) return soldOut;
  return available < trial.quantity ? tooFewLeft(available) : undefined;
};
