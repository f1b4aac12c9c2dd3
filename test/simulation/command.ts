import type {
  CampaignEdit,
  ItemEdit,
  ItemEdits,
  NewCampaign,
  NewItem,
  StockTotals,
} from '../../src/protocol/campaign-requests.js';
import type { ClaimRequest } from '../../src/protocol/claims.js';

/** A claim's request, with what the outer layers would have found out about it. */
export interface Attempt {
  buyerId: string;
  request: ClaimRequest;
  key: string | null;
  /** The shop's own values, by their names. */
  identities?: Record<string, string>;
  byShop: boolean;
  hasPass: boolean;
  claimsEnabled: boolean;
  inRollout: boolean;
}

/** The shop asks for one unit, with no key, and no outer layer stands in the way. */
export const plainAttempt = (buyerId: string): Attempt => ({
  buyerId,
  request: {},
  key: null,
  byShop: true,
  hasPass: true,
  claimsEnabled: true,
  inRollout: true,
});

export interface Ticket {
  id: string;
  campaignId: string;
  buyerId: string;
  issuedAt: number;
}

type Revision = { expectedVersion: number | undefined };

type OnOrder = { orderId: string; ticket: Ticket | undefined };

interface Bodies {
  create: { request: NewCampaign; key: string | null };
  edit: Revision & { edit: CampaignEdit };
  addItem: Revision & { item: NewItem };
  editItem: Revision & { sku: string; edit: ItemEdit };
  editItems: Revision & ItemEdits;
  deleteItem: Revision & { sku: string };
  setStock: Revision & StockTotals;
  changeStock: Revision & { sku: string; delta: number; key: string | null };
  void: Revision & { refundPaid: boolean };
  delete: Revision & { withOrders: boolean };
  form: { teamId: string };
  claim: { attempt: Attempt };
  quote: { attempt: Attempt };
  enter: { attempt: Attempt };
  withdraw: { entryId: string };
  publicValue: { publicValue: string };
  bulk: { attempts: Attempt[] };
  redeem: { attempt: Attempt; ticket: Ticket; outOfTime: boolean };
  conclude: OnOrder;
  pay: OnOrder & {
    reference: string;
    amount: number;
    charged?: number;
    channel: string | undefined;
    blockedChannels: string[];
  };
  cancel: OnOrder & { ownerId: string | undefined };
  refund: OnOrder & { restock: boolean; quantity?: number; amount?: number; note?: string; key: string | null };
  settle: OnOrder & { reference: string };
  complete: { refundId: string; reference: string };
}

/** Plain data, which the ledger and the model each carry out in their own way. */
export type Command<Type extends keyof Bodies = keyof Bodies> = {
  [Each in Type]: { type: Each; campaignId: string } & Bodies[Each];
}[Type];
