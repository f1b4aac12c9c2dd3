import type { Discount } from '../../protocol/discounts.js';
import type { Terms } from '../../rules/campaigns/campaign.js';

export interface SaleTerms extends Terms {
  perBuyerLimit: number | null;
  maxUnpaidHolds: number | null;
  payWithinSeconds: number;
  paymentGraceSeconds: number;
  discount: Discount | null;
}
