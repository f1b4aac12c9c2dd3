import type { JSX } from 'preact';
import type { Refusal, ShownCampaign } from '../../../src/client/browser.js';
import type { Stock } from '../../../src/protocol/live.js';
import type { Line, PageState } from '../page-state.js';
import type { Explanation, WayOn } from '../purchase/refusals.js';
import type { Intent } from '../purchase/use-purchase.js';

export type CampaignOf<Name> = Extract<ShownCampaign, { kind: Name }>;

/** All that the buyer's page does differently for one kind of campaign. */
export interface Kind<Of extends ShownCampaign = ShownCampaign> {
  Page(page: PageState<Of>): JSX.Element;
  /** The campaign after the socket has told what is left. */
  restocked(campaign: Of, stock: Stock): Of;
  lineOf?(campaign: Of): Line | undefined;
  /** For the refusals that mean something particular here. */
  explain(refusal: Refusal, claim: Intent, page: PageState<Of>): Explanation | undefined;
  wayOn?(refusal: Refusal, claim: Intent, page: PageState<Of>): WayOn | undefined;
}
