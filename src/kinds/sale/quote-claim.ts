import type { QuoteView } from '../../protocol/claims.js';
import { Refusal } from '../../protocol/problems.js';
import type { Book } from '../../rules/book.js';
import { type Claim, type Offer, trialOf } from '../../rules/claims/claim.js';
import { isHiddenFrom, missingItem } from '../../rules/claims/claim-rules.js';
import { judge, needsOfClaim, subjectOfClaim } from '../../rules/claims/claim-units.js';
import { type Operation, onlyReads } from '../../rules/command.js';
import { noCampaign } from '../../rules/decide.js';
import { amountOf, dealOf, priceOf } from './deal.js';
import { isSale } from './sale.js';
import type { SaleTerms } from './terms.js';

function quote(book: Book, claim: Claim): QuoteView | Refusal {
  const trial = trialOf(book, claim);
  if (isHiddenFrom(trial)) return noCampaign;
  if (!isSale(book)) return new Refusal('invalid_request', `A ${book.campaign.kind} has no price.`);
  if (!trial.item) return missingItem(trial);
  const offer = trial as Offer<SaleTerms>;
  const originalAmount = priceOf(offer, dealOf(offer)) * trial.quantity;
  const amount = amountOf(offer);
  const view: QuoteView = { originalAmount, discount: originalAmount - amount, amount, eligible: true };
  const outcome = judge(trial);
  if (!(outcome instanceof Refusal)) return view;
  const { code, particulars } = outcome;
  return code === 'invalid_request' ? outcome : { ...view, eligible: false, code, nextWaveAt: particulars?.nextWaveAt };
}

/** A claim that is priced and judged, but never granted. */
export const quoteClaim: Operation<Claim, QuoteView> = {
  fromCrowd: true,
  subject: subjectOfClaim,
  needs: needsOfClaim,
  ...onlyReads(quote),
};
