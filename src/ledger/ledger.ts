import { createHmac } from 'node:crypto';
import type { Database } from '../database/database.js';
import { newId } from '../database/sortable-ids.js';
import { selectText } from '../database/table.js';
import type { NewCampaign } from '../protocol/campaign-requests.js';
import type { CampaignView } from '../protocol/campaigns.js';
import type { EventPage, EventQuery } from '../protocol/events.js';
import type { RefundView } from '../protocol/money.js';
import { Refusal } from '../protocol/problems.js';
import { type Created, createCampaign } from '../rules/campaigns/create-campaign.js';
import type { RequestKey } from '../rules/campaigns/request-key.js';
import type { Revision } from '../rules/campaigns/revision.js';
import { voidCampaign } from '../rules/campaigns/void-campaign.js';
import type { Operation } from '../rules/command.js';
import { completeRefund, noRefund } from '../rules/orders/complete-refund.js';
import { noOrder, type OnOrder } from '../rules/orders/order-operation.js';
import { Lanes } from './batches/lanes.js';
import type { FindMembers } from './batches/wanted-records.js';
import { readFeed } from './events/read-feed.js';
import { createRelay } from './events/relay.js';
import { createSharedReads } from './queries/shared-reads.js';
import { createStore, type Store } from './store.js';
import { Sweeper } from './sweeper.js';

/** The way in for every change, and what the queries run on. */
export class Ledger {
  readonly store: Store;
  readonly lanes: Lanes;
  readonly sweeper: Sweeper;
  readonly find: ReturnType<typeof createSharedReads>;
  readonly relay: () => Promise<void>;
  #salt: string | undefined;

  constructor(database: Database, findMembers: FindMembers) {
    this.store = createStore(database, findMembers);
    this.lanes = new Lanes(this.store);
    this.sweeper = new Sweeper(this.store, this.lanes);
    this.find = createSharedReads(this.store);
    this.relay = createRelay(database);
  }

  async createCampaign(request: NewCampaign, key: RequestKey | undefined): Promise<Created | Refusal> {
    const id = request.id ?? (key ? await this.#idForKey(key) : newId(Date.now()));
    return this.lanes.submit(createCampaign, id, { id, request, key });
  }

  /** With an `ownerId`, any other buyer's order is `not_found`. */
  async submitOnOrder<Request, Answer>(
    operation: Operation<OnOrder<Request>, Answer>,
    orderId: string,
    request: Request,
    ownerId?: string,
  ): Promise<Answer | Refusal> {
    const address = await this.find.orderAddress(orderId, !operation.fromCrowd);
    if (!address || (ownerId !== undefined && address.buyerId !== ownerId)) return noOrder;
    return this.lanes.submit(operation, address.campaignId, { address, request });
  }

  async completeRefund(id: string, reference: string): Promise<RefundView | Refusal> {
    const refund = await this.find.refund(id);
    return refund ? this.lanes.submit(completeRefund, refund.campaignId, { id, reference }) : noRefund;
  }

  /** Answers once every order has been dealt with. If this process dies first, any sweeper finishes the work. */
  async voidCampaign(id: string, request: Revision & { refundPaid: boolean }): Promise<CampaignView | Refusal> {
    const marked = await this.lanes.submit(voidCampaign, id, request);
    if (marked instanceof Refusal) return marked;
    await this.sweeper.finish(id);
    return (await this.find.campaign(id)).value ?? marked;
  }

  /** Includes every change that was answered before the call. */
  async readEvents(query: EventQuery): Promise<EventPage | Refusal> {
    await this.relay();
    return readFeed(this.store.database, query);
  }

  /** A repeat must come to the same id, and nobody who can guess the key may be able to work it out. */
  async #idForKey({ idempotencyKey }: RequestKey): Promise<string> {
    this.#salt ??= (await this.store.database.query('read', selectText('SELECT salt FROM onrush_salt')))[0] as string;
    return createHmac('sha256', this.#salt).update(idempotencyKey).digest('hex').slice(0, 24);
  }
}
