import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Ledger } from '../../ledger/ledger.js';
import { type CampaignView, nextTurnOf, type ShownCampaign, toShown, viewersOf } from '../../protocol/campaigns.js';
import type { EntryQuery, EntryView } from '../../protocol/entries.js';
import type { Event } from '../../protocol/events.js';
import { limits } from '../../protocol/limits.js';
import type { RefundView } from '../../protocol/money.js';
import type { OrderView } from '../../protocol/orders.js';
import type { TeamView } from '../../protocol/teams.js';
import { toTimestamp } from '../../protocol/time.js';
import { orderView } from '../../rules/orders/order.js';
import { coalesced } from '../../toolkit/coalesced.js';
import { describeChange, isAllTaken } from './campaign-changes.js';
import { type PlacesOf, PlaceUpdates } from './place-updates.js';
import { encode, type Viewer } from './viewer.js';

export interface LiveSources {
  ledger: Ledger;
  isMember(audienceId: string, buyerId: string): Promise<boolean>;
  placesOf: PlacesOf;
  readEntries(query: EntryQuery & { buyerId: string }): Promise<{ data: EntryView[] }>;
  readTeam(id: string): Promise<TeamView | undefined>;
}

/** Counts go out this often at most, and less often to a large crowd, so that sending them never crowds out claims. */
const stockGapMs = (viewers: number): number => Math.max(200, viewers / 10);

/** No event tells that an audience has lost a member, so its viewers are looked up again. */
const membershipGapMs = (viewers: number): number => Math.max(1000, viewers / 2);

const sendsPerTurn = 500;

/** Takes the ids out of the set, and puts them back if they cannot be read. */
async function takeAndRead<Found>(pending: Set<string>, read: (id: string) => Promise<Found | undefined>) {
  const ids = [...pending];
  pending.clear();
  try {
    return (await Promise.all(ids.map((id) => read(id)))).filter((found) => found !== undefined);
  } catch (error) {
    for (const id of ids) pending.add(id);
    throw error;
  }
}

/** Everybody on this process who watches one campaign. They share each read of it, and each message about it. */
export class Channel {
  readonly ledger: Ledger;
  readonly #places: PlaceUpdates;
  readonly viewers = new Set<Viewer>();
  readonly #byBuyer = new Map<string, Set<Viewer>>();
  /** The buyers who have had a seat in each team. */
  readonly #buyersOfTeam = new Map<string, Set<string>>();
  readonly #changedTeams = new Set<string>();
  /** A refund changes its order's sums, and no event has that order. */
  readonly #refundedOrders = new Set<string>();
  readonly #refresh = coalesced(() => this.#readAndTell(), 50);
  #last: { shown: ShownCampaign; audienceId: string | undefined; createdAt: string } | undefined;
  #changed: 'no' | 'stock' | 'campaign' = 'no';
  #quietUntilMs = 0;
  #membersDueAtMs = 0;

  constructor(
    readonly campaignId: string,
    readonly sources: LiveSources,
  ) {
    this.ledger = sources.ledger;
    this.#places = new PlaceUpdates(campaignId, sources.placesOf);
  }

  /** Sends the snapshot. Gives false if there is no such campaign for this viewer. */
  async admit(viewer: Viewer): Promise<boolean> {
    const { buyerId } = viewer;
    this.viewers.add(viewer);
    if (buyerId !== undefined) this.#byBuyer.set(buyerId, (this.#byBuyer.get(buyerId) ?? new Set()).add(viewer));
    const [own] = await Promise.all([this.#readOwn(buyerId), this.#refresh()]);
    await viewer.waitForTurn();
    for (let checked: string | undefined; this.#last?.audienceId !== checked; ) {
      checked = this.#last?.audienceId;
      if (!(await this.#maySee(viewer, checked))) return false;
    }
    if (!this.#last) return false;
    const serverTime = toTimestamp(this.ledger.now());
    if (this.viewers.has(viewer)) viewer.begin({ type: 'snapshot', campaign: this.#last.shown, ...own, serverTime });
    return true;
  }

  release(viewer: Viewer): void {
    this.viewers.delete(viewer);
    const own = this.#byBuyer.get(viewer.buyerId ?? '');
    if (own?.delete(viewer) && own.size === 0) this.#byBuyer.delete(viewer.buyerId as string);
  }

  take({ type, data }: Event): void {
    if (type.startsWith('entry.')) this.#tellEntry(data as EntryView);
    else if (type.startsWith('campaign.')) this.#changed = 'campaign';
    else if (this.#changed === 'no') this.#changed = 'stock';
    if (type.startsWith('team.')) this.#noteTeam((data as TeamView).id);
    if (type.startsWith('refund.')) this.#noteRefund(data as RefundView);
    if (!type.startsWith('order.')) return;
    const order = data as OrderView;
    const own = this.#byBuyer.get(order.buyerId);
    for (const viewer of own ?? []) viewer.tell({ type: 'order', order });
    if (own) this.#seat(order);
    if (order.teamId !== null) this.#noteTeam(order.teamId);
  }

  /** Sends what has changed, if it is time to. An edit or a sell-out does not wait. */
  async flush(): Promise<void> {
    const { shown, audienceId } = this.#last ?? {};
    const membersDue = audienceId !== undefined && performance.now() >= this.#membersDueAtMs;
    const starts = shown?.status === 'scheduled' && this.ledger.now() >= Date.parse(shown.startsAt);
    const turns = shown && this.ledger.now() >= (nextTurnOf(shown) ?? Number.POSITIVE_INFINITY);
    if (starts || turns) this.#changed = 'campaign';
    const stockDue = this.#changed === 'stock' && performance.now() >= this.#quietUntilMs;
    const hasLine = shown?.protection?.waitingRoom && shown.status !== 'ended' && shown.status !== 'voided';
    await Promise.all([
      (stockDue || this.#changed === 'campaign') && this.#refresh(),
      this.#tellRefunds(),
      this.#tellTeams(),
      hasLine && this.#places.tellIfDue(this.viewers),
      membersDue && this.#expelOutsiders(audienceId, this.#admitted()),
    ]);
  }

  #admitted(): Viewer[] {
    return [...this.viewers].filter(({ hasSnapshot }) => hasSnapshot);
  }

  async #maySee({ buyerId }: Viewer, audienceId: string | undefined): Promise<boolean> {
    return audienceId === undefined || (buyerId !== undefined && this.sources.isMember(audienceId, buyerId));
  }

  async #expelOutsiders(audienceId: string | undefined, viewers: Viewer[]): Promise<void> {
    if (audienceId === undefined) return;
    this.#membersDueAtMs = performance.now() + membershipGapMs(this.viewers.size);
    await Promise.all(viewers.map(async (viewer) => (await this.#maySee(viewer, audienceId)) || viewer.expel()));
  }

  #tellEntry(entry: EntryView): void {
    for (const viewer of this.#byBuyer.get(entry.buyerId) ?? []) viewer.tell({ type: 'entry', entry });
  }

  #seat({ teamId, buyerId }: OrderView): void {
    if (teamId !== null) this.#buyersOfTeam.set(teamId, (this.#buyersOfTeam.get(teamId) ?? new Set()).add(buyerId));
  }

  #noteTeam(id: string): void {
    if (this.#buyersOfTeam.has(id)) this.#changedTeams.add(id);
  }

  #noteRefund({ orderId, payeeId }: RefundView): void {
    if (orderId !== null && this.#byBuyer.has(payeeId ?? '')) this.#refundedOrders.add(orderId);
  }

  async #readOwn(
    buyerId: string | undefined,
  ): Promise<{ orders: OrderView[]; teams: TeamView[]; entries: EntryView[] }> {
    if (buyerId === undefined) return { orders: [], teams: [], entries: [] };
    const latest = { buyerId, campaignId: this.campaignId, order: 'newest', limit: limits.pageSize } as const;
    const pages = await Promise.all([this.ledger.findForCrowd.ordersOfBuyer(latest), this.sources.readEntries(latest)]);
    const [orders, entries] = [pages[0].data.reverse(), pages[1].data.reverse()];
    for (const order of orders) this.#seat(order);
    const teamIds = new Set(orders.flatMap(({ teamId }) => teamId ?? []));
    return { orders, entries, teams: await takeAndRead(teamIds, this.sources.readTeam) };
  }

  async #tellRefunds(): Promise<void> {
    for (const order of await takeAndRead(this.#refundedOrders, this.ledger.findForCrowd.order))
      for (const viewer of this.#byBuyer.get(order.buyerId) ?? [])
        viewer.tell({ type: 'order', order: orderView(order) });
  }

  async #tellTeams(): Promise<void> {
    for (const team of await takeAndRead(this.#changedTeams, this.sources.readTeam)) {
      const viewers = [...(this.#buyersOfTeam.get(team.id) ?? [])].flatMap((id) => [...(this.#byBuyer.get(id) ?? [])]);
      for (const viewer of viewers) viewer.tell({ type: 'team', team });
      if (viewers.length === 0) this.#buyersOfTeam.delete(team.id);
    }
  }

  async #readAndTell(): Promise<void> {
    // What is read for a snapshot is told to all, so newcomers wait out the gap between counts too.
    while (this.#changed !== 'campaign' && performance.now() < this.#quietUntilMs)
      await sleep(25, undefined, { ref: false });
    this.#changed = 'no';
    try {
      const campaign = await this.ledger.findForCrowd.campaign(this.campaignId);
      if (this.#last && this.#last.createdAt !== campaign?.createdAt) this.#close();
      if (campaign && campaign.status !== 'draft') await this.#tell(campaign);
    } catch (error) {
      this.#changed = 'campaign';
      throw error;
    }
  }

  /** Its campaign has been deleted. One that has taken the id since is not what they subscribed to. */
  #close(): void {
    this.#last = undefined;
    for (const viewer of this.#admitted()) viewer.expel();
  }

  async #tell(campaign: CampaignView): Promise<void> {
    const [shown, audienceId] = [toShown(campaign), viewersOf(campaign)];
    const change = this.#last && describeChange(this.#last.shown, shown);
    if (change?.type === 'campaign') await this.#expelOutsiders(audienceId, [...this.viewers]);
    this.#last = { shown, audienceId, createdAt: campaign.createdAt };
    if (!change) return;
    if (change.type === 'campaign' || isAllTaken(shown)) this.#places.hurry();
    this.#quietUntilMs = performance.now() + stockGapMs(this.viewers.size);
    const message = encode(change);
    for (const [place, viewer] of this.#admitted().entries()) {
      if (this.viewers.has(viewer)) viewer.send(message);
      if (place % sendsPerTurn === sendsPerTurn - 1) await nextTurn();
    }
  }
}
