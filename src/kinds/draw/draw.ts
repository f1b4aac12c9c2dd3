import type { CampaignEdit } from '../../protocol/campaign-requests.js';
import { invalidField, Refusal } from '../../protocol/problems.js';
import { toTimestamp } from '../../protocol/time.js';
import type { Book } from '../../rules/book.js';
import type { Campaign } from '../../rules/campaigns/campaign.js';
import type { ClaimRule } from '../../rules/claims/claim.js';
import { schedule } from '../../rules/claims/claim-rules.js';
import type { Module } from '../../rules/kind.js';
import { entries } from '../sale/entries/entries.js';
import { itemExists, type KindWithLines, lineParts, startLines } from '../sale/entries/lines.js';
import { buyerLimit, expectedPrice } from '../sale/sale-rules.js';
import { planSingle, singleModules, singleSale, whoMayBuy } from '../sale/single-sale.js';
import { timelineOf } from '../sale/waves/wave.js';
import { drawChecks } from './draw-checks.js';
import { type DrawTerms, drawOf, drawOfCampaign, drawRecords } from './draw-record.js';

const entriesClosed = new Refusal('ended', 'This draw takes no more entries.');
const timeIsFixed = new Refusal('wrong_state', 'The entries have closed, so drawAt cannot be changed.', {
  state: 'closed',
});

const notPostponed = invalidField(
  'drawAt',
  'cannot be put later in a draw with a publicSource, whose number may be out by then',
);

/** An edit that means to end the campaign now may have read a clock that is this far ahead. */
const clockMarginMs = 2000;

const isOpen = (book: Book): boolean => drawOf(book)?.state === 'open';

function commitToSeed(book: Book): void {
  const { campaign, batch } = book;
  const word = (): string =>
    batch.chance
      .below(2 ** 32)
      .toString(16)
      .padStart(8, '0');
  const seed = Array.from({ length: 8 }, word).join('');
  batch.records.expectNone(drawOfCampaign, { campaignId: campaign.id });
  book.add(drawRecords, {
    campaignId: campaign.id,
    state: 'open',
    seed,
    entries: null,
    entriesHash: null,
    publicValue: null,
    pending: false,
  });
  startLines(book);
}

/** Entries close when the edit is made at the earliest, and `drawAt` must say so truly. */
function moveDrawAt(terms: DrawTerms, book: Book<DrawTerms>): Refusal | undefined {
  const before = book.campaign.terms.drawAt;
  if (terms.drawAt > before && !isOpen(book)) return timeIsFixed;
  if (terms.drawAt > before && terms.publicSource !== null) return notPostponed;
  if (terms.drawAt < before) terms.drawAt = isOpen(book) ? Math.max(terms.drawAt, book.now) : before;
  return undefined;
}

function refuseTimes(request: CampaignEdit, after: Campaign<DrawTerms>, book?: Book<DrawTerms>): Refusal | undefined {
  if (after.terms.drawAt <= after.startsAt) return invalidField('drawAt', 'must be after startsAt');
  const unmoved = book && moveDrawAt(after.terms, book);
  if (unmoved) return unmoved;
  const { drawAt } = after.terms;
  if (drawAt >= after.endsAt && !(book && after.endsAt <= book.now + clockMarginMs))
    return invalidField('drawAt', 'must be before endsAt, as the winners are served between the two');
  if (!book && !after.draft && drawAt <= after.createdAt)
    return invalidField('drawAt', `must be in the future, and is ${toTimestamp(drawAt)}`);
  const isPostponed = book && drawAt > book.campaign.terms.drawAt;
  const waves = request.waves === undefined && isPostponed ? timelineOf(book).all : (request.waves ?? []);
  if (waves.length > 0 && waves.every(({ endsAt }) => endsAt <= drawAt))
    return invalidField('drawAt', 'must be before the end of the last wave, as winners are served only during a wave');
  return undefined;
}

/** Closes the entries at `drawAt`. The job in `make-draw-queries.ts` then gives them their places. */
const ranking: Module<DrawTerms, 'draw'> = {
  records: [drawRecords],
  parts: (terms) => (terms ? [drawOfCampaign, ...lineParts] : []),
  checks: drawChecks,
  editable: ['drawAt'],
  planned: ['publicSource'],
  endsForGood: true,
  view: ({ campaign }) => ({ drawAt: toTimestamp(campaign.terms.drawAt) }),
  opening: ({ campaign: { startsAt, endsAt, terms } }) => ({ startsAt, endsAt: Math.min(endsAt, terms.drawAt) }),
  revise: (request, after, _, book) =>
    refuseTimes(request, after, book) ?? (book || after.draft ? undefined : commitToSeed),
  outstanding: (book) => (drawOf(book)?.pending ? 'its ranking is still being stored' : undefined),

  followUp(book) {
    const draw = drawOf(book);
    if (draw?.state !== 'open') return undefined;
    const { drawAt } = book.campaign.terms;
    if (book.now < drawAt) book.noteDeadline(drawAt);
    else Object.assign(draw, { state: 'closed', pending: true });
    return undefined;
  },

  /** One whose seed has been shown is ranked to the last entry, so that it can be checked. */
  atEnd(book) {
    const draw = drawOf(book);
    if (draw?.state === 'open' || draw?.state === 'closed') Object.assign(draw, { state: 'closed', pending: false });
  },
};

const beforeClose: ClaimRule = ({ book }) => (isOpen(book) ? undefined : entriesClosed);

const entryRules = [buyerLimit, ...whoMayBuy, schedule(), beforeClose, itemExists, expectedPrice];

export const draw: KindWithLines<DrawTerms, 'draw'> = {
  ...singleSale,
  // Its opening comes before that of the waves, which only say when the winners are served.
  modules: [ranking, ...singleModules, entries],
  noClaims: new Refusal('wrong_state', 'A draw takes entries, and no claims.', { state: 'draw' }),
  claimRules: entryRules,
  entryRules,
  linesGoBy: 'ranking',
  hasLines: () => true,
  canLeaveUnranked: isOpen,

  plan: ({ id, request }, terms) =>
    planSingle(id, request, { ...terms, drawAt: request.drawAt, publicSource: request.publicSource ?? null }),
};
