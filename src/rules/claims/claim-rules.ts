import type { Restriction } from '../../protocol/campaign-requests.js';
import type { ClaimRequest } from '../../protocol/claims.js';
import { invalidField, keyReused, Refusal } from '../../protocol/problems.js';
import { isMember } from '../campaigns/audience.js';
import { isOver } from '../campaigns/campaign.js';
import { noItem } from '../campaigns/item.js';
import { formsOfKey } from '../campaigns/request-key.js';
import { askModules, kindOf } from '../kind.js';
import { placesOfKeys, winsByKey } from '../orders/orders-of-buyer.js';
import { freeUnits } from '../stock.js';
import { blockOfBuyer } from './block.js';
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
const unpublished = new Refusal('not_started', 'This campaign is a draft.');
const ended = new Refusal('ended', 'This campaign has ended.');
export const soldOut = new Refusal('sold_out', 'Nothing is left.');
export const skuNeeded = invalidField('sku', 'is needed, as the campaign has several items');

export function isShutOutOf(restriction: Restriction, { book, claim }: Trial): boolean {
  const { audience } = book.campaign.terms;
  if (!audience?.restricts.includes(restriction)) return false;
  return !isMember(book, claim.buyerId, audience.id);
}

export const isHiddenFrom = (trial: Trial): boolean =>
  !trial.claim.byShop && (trial.book.campaign.draft !== null || isShutOutOf('view', trial));

export const replay: ClaimRule = ({ book, claim }) => {
  if (claim.idempotencyKey === null) return undefined;
  const [order] = placesOfKeys(book.campaign.id, claim.buyerId, formsOfKey(claim)).flatMap((key) =>
    book.find(winsByKey, key),
  );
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

// The buyer is not told that it is a block, which would only send them to another account.
const block: ClaimRule = ({ book, claim }) =>
  claim.mayBeBlocked && book.batch.records.find(blockOfBuyer, claim).length > 0 ? outsideAudience : undefined;

/** A pass is of no use to a later campaign with the same id, nor in the line for a later opening. */
const pass: ClaimRule = ({ book, claim: { hasPass, passAt } }) => {
  const { terms, createdAt } = book.campaign;
  if (!terms.protection?.pass) return undefined;
  const opening = terms.protection.waitingRoom && askModules(kindOf(book), (module) => module.opening?.(book, true));
  const goodFrom = opening && opening.startsAt <= book.now ? Math.max(opening.startsAt, createdAt) : createdAt;
  return hasPass && (passAt === undefined || passAt >= goodFrom) ? undefined : noPass;
};

/** Who may take part at all. */
export const eligibility: readonly ClaimRule[] = [caller, killSwitch, rollout, block, audience, pass];

/** When claims are taken. Nothing takes stock after the end, not even an earlier ticket, unless it `outlastsEnd`. */
export const schedule =
  (outlastsEnd?: (request: ClaimRequest) => boolean): ClaimRule =>
  ({ book: { campaign, now }, claim }) => {
    if (campaign.draft) return unpublished;
    if (campaign.voidedAt !== null) return voided;
    const isTooLate = isOver(campaign, now) && !outlastsEnd?.(claim.request);
    if (campaign.paused && !isTooLate) return paused;
    if (now < campaign.startsAt) return notStarted;
    return isTooLate ? ended : undefined;
  };

export const missingItem = ({ claim }: Trial): Refusal => (claim.request.sku == null ? skuNeeded : noItem);

export const tooFewLeft = (available: number): Refusal =>
  new Refusal('too_few_left', `Only ${available} left.`, { available });

export const stock: ClaimRule = (trial) => {
  if (!trial.item) return missingItem(trial);
  const available = freeUnits(trial.book, trial.item);
  if (available === 0) return soldOut;
  return available < trial.quantity ? tooFewLeft(available) : undefined;
};
