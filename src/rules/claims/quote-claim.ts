import type { QuoteView } from '../../protocol/claims.js';
import { Refusal } from '../../protocol/problems.js';
import type { Book } from '../book.js';
import { type Operation, onlyReads } from '../command.js';
import { noCampaign } from '../decide.js';
import { kindOf } from '../kinds.js';
import { amountOf } from '../sale/prices.js';
import type { SaleTerms } from '../sale/sale.js';
import { type Claim, type Offer, trialOf } from './claim.js';
import { isHiddenFrom, missingItem } from './claim-rules.js';
import { judge, needsOfClaim, teamOfClaim } from './claim-units.js';

function quote(book: Book, claim: Claim): QuoteView | Refusal {
  const trial = trialOf(book, claim);
  if (isHiddenFrom(trial)) return noCampaign;
  if (!kindOf(book.campaign).sellsItems) return new Refusal('invalid_request', `A ${book.campaign.kind} has no price.`);
  if (!trial.item) return missingItem(trial);
  const originalAmount = trial.item.price * trial.quantity;
  const amount = amountOf(trial as Offer<SaleTerms>);
  const view: QuoteView = { originalAmount, discount: originalAmount - amount, amount, eligible: true };
  const outcome = judge(trial);
  if (!(outcome instanceof Refusal)) return view;
  return outcome.code === 'invalid_request' ? outcome : { ...view, eligible: false, code: outcome.code };
}

/** A claim that is priced and judged, but never granted. */
export const quoteClaim: Operation<Claim, QuoteView> = {
  fromCrowd: true,
  team: teamOfClaim,
  needs: needsOfClaim,
  ...onlyReads(quote),
};
