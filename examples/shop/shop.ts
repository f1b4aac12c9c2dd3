import type { Client } from 'onrush/client';
import type { User } from './accounts.js';
import type { Store } from './store.js';
import type { Till } from './till.js';

export interface Shop {
  store: Store;
  till: Till;
  /** Calls with the API key. */
  onrush: Client;
  /** Calls with the user's own token, so that Onrush decides what they may see and do. */
  onrushAs(user: User): Client;
  /** A link to Onrush's own page for a campaign, with the user's token. */
  buyerPageFor(user: User, campaignId: string, more?: { team?: string; lang?: string }): string;
  /** Where browsers reach the shop. */
  origin(): string;
}
