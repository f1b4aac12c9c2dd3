import type { EntryView } from '../../../protocol/entries.js';
import { limits } from '../../../protocol/limits.js';
import { invalidField, keyReused, Refusal } from '../../../protocol/problems.js';
import type { Book } from '../../../rules/book.js';
import { formsOfKey } from '../../../rules/campaigns/request-key.js';
import { type Claim, type Offer, type Trial, trialOf } from '../../../rules/claims/claim.js';
import { looksShutOut, needsOfClaim } from '../../../rules/claims/claim-units.js';
import type { Operation } from '../../../rules/command.js';
import { noCampaign } from '../../../rules/decide.js';
import { freeUnits } from '../../../rules/stock.js';
import { hashesOf, identitiesOf } from '../identities.js';
import type { SingleTerms } from '../single-sale.js';
import { type Entry, entriesOfEntrant, entryIdentities, entryRecords, entryView, waitingUnder } from './entry.js';
import { givePlace, winEntry } from './entry-changes.js';
import { firstRefusal, hasLines, linedKindOf, lineOf, viewInLine, waitingIn } from './lines.js';

export type EntryOutcome = { entry: EntryView; replayed: boolean } | Refusal;

const noLine = new Refusal('wrong_state', 'This campaign has no waiting list.', { state: 'none' });
const enteredAlready = new Refusal('limit_reached', 'This buyer has entered already.', { orderIds: [] });
const enteredTooOften = new Refusal(
  'limit_reached',
  `A buyer can enter a campaign ${limits.entriesOfBuyer} times at most.`,
  { orderIds: [] },
);

const tooManyUnits = invalidField('quantity', `must be ${limits.entryQuantity} at most in an entry`);

const isRanked = (book: Book): boolean => linedKindOf(book).linesGoBy === 'ranking';

function repeatAmong(own: Entry[], { book, claim, item }: Trial): Entry | Refusal | undefined {
  if (own.length === 0) return undefined;
  const keys: (string | null)[] = formsOfKey(claim);
  const keyed = own.find(({ idempotencyKey }) => keys.includes(idempotencyKey));
  if (keyed) return keyed.fingerprint === claim.fingerprint ? keyed : keyReused;
  if (!isRanked(book)) return own.find(({ state, sku }) => state === 'waiting' && sku === item?.sku);
  const entry = own.find(({ state }) => state !== 'withdrawn');
  if (!item && claim.request.sku != null) return undefined;
  return entry && item && entry.sku !== item.sku ? enteredAlready : entry;
}

function refuseIdentities({ book, claim, item }: Offer<SingleTerms>): Refusal | undefined {
  const isTaken = (identity: string): boolean =>
    book
      .find(waitingUnder, { campaignId: book.campaign.id, identity })
      .some(({ sku }) => sku === item.sku || isRanked(book));
  return identitiesOf(book, claim).some(isTaken) ? enteredAlready : undefined;
}

/** Gives nothing if a new entry is to be made. */
function judgeEntry(trial: Trial<SingleTerms>): EntryOutcome | undefined {
  const { book, claim, item } = trial;
  if (book.campaign.draft && !claim.byShop) return noCampaign;
  if (hasLines(book) === undefined) return noLine;
  const own = book.find(entriesOfEntrant, { buyerId: claim.buyerId, campaignId: book.campaign.id });
  const again = (entry: Entry): EntryOutcome => ({ entry: viewInLine(book, entry), replayed: true });
  const repeat = repeatAmong(own, trial);
  if (repeat) return repeat instanceof Refusal ? repeat : again(repeat);
  if (!hasLines(book)) return noLine;
  if (trial.quantity > limits.entryQuantity) return tooManyUnits;

  const refusal = firstRefusal(linedKindOf(book).entryRules, trial);
  if (!refusal)
    return own.length < limits.entriesOfBuyer ? refuseIdentities(trial as Offer<SingleTerms>) : enteredTooOften;
  // A repeat with no key may come after its entry has won, and must not take that for a loss. It repeats the latest.
  const orderIds: (string | null)[] = refusal.particulars?.orderIds ?? [];
  const won = own
    .toSorted((one, other) => (one.id < other.id ? -1 : 1))
    .findLast(
      ({ sku, quantity, orderId }) => sku === item?.sku && quantity === trial.quantity && orderIds.includes(orderId),
    );
  return won && claim.idempotencyKey === null ? again(won) : refusal;
}

function addEntry({ book, claim, item, quantity }: Offer<SingleTerms>): Entry {
  const { id: campaignId } = book.campaign;
  const entry: Entry = {
    id: book.batch.newId(),
    campaignId,
    buyerId: claim.buyerId,
    sku: item.sku,
    quantity,
    state: 'waiting',
    version: 1,
    place: null,
    drawRank: null,
    orderId: null,
    code: null,
    identities: claim.identities ?? null,
    channel: claim.request.channel ?? null,
    metadata: claim.request.metadata ?? null,
    idempotencyKey: claim.idempotencyKey,
    fingerprint: claim.fingerprint,
    createdAt: book.now,
    closedAt: null,
  };
  const line = lineOf(book, item);
  line.entered++;
  line.unmetUnits += quantity;
  book.add(entryRecords, entry);
  if (!isRanked(book)) givePlace(book, entry);
  // All of them, as `limitBy` may come to name others while it waits.
  for (const identity of new Set(Object.values(claim.identities ?? {})))
    book.add(entryIdentities, { campaignId, identity, entryId: entry.id, sku: item.sku });
  return entry;
}

function join(offer: Offer<SingleTerms>): EntryView {
  const { book, item, quantity } = offer;
  const winsAtOnce = !isRanked(book) && freeUnits(book, item) >= quantity;
  const entry = addEntry(offer);
  const view = entryView(entry, entry.place && waitingIn(lineOf(book, item)));
  book.batch.announce('entry.waiting', view);
  return winsAtOnce ? winEntry(entry, offer) : view;
}

const trialIn = (book: Book, claim: Claim) => trialOf(book, claim) as Trial<SingleTerms>;

/** Takes a claim's request, and puts the buyer in line for it. */
export const enter: Operation<Claim, EntryOutcome> = {
  fromCrowd: true,

  needs(needs, claim) {
    const { records, campaignId, outline } = needs;
    needsOfClaim(needs, claim);
    records.ask(entriesOfEntrant, { buyerId: claim.buyerId, campaignId });
    for (const identity of hashesOf(outline?.limitBy, claim)) records.ask(waitingUnder, { campaignId, identity });
  },

  decide(book, claim) {
    const trial = trialIn(book, claim);
    return judgeEntry(trial) ?? { entry: join(trial as Offer<SingleTerms>), replayed: false };
  },

  lockFree: {
    isLikely: looksShutOut,
    answer: (book, claim) => judgeEntry(trialIn(book, claim)),
  },
};
