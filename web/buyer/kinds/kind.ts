import type { JSX } from 'preact';
import type { ClaimInput, Refusal, ShownCampaign } from '../../../src/client/browser.js';
import type { Stock } from '../../../src/protocol/live.js';
import type { PageState } from '../page-state.js';
import type { Explanation } from '../purchase/refusals.js';

export type CampaignOf<Name> = Extract<ShownCampaign, { kind: Name }>;

/** All that the buyer's page does differently for one kind of campaign. */
export interface Kind<Of extends ShownCampaign = ShownCampaign> {
  Page(page: PageState<Of>): JSX.Element;
  /** The campaign after the socket has told what is left. */
  restocked(campaign: Of, stock: Stock): Of;
  /** For the refusals that mean something particular here. */
  explain(refusal: Refusal, claim: ClaimInput, page: PageState<Of>): Explanation | undefined;
}
