/**
 * Delivers one subscription's events, each at least once.
 *
 * It reads the feed a page at a time and keeps the transport's calls in flight, so a slow call holds up only its own
 * slot. The stored position moves past a page once every event up to there has been taken or stored as a failed
 * delivery. After a crash, the next worker starts from that position.
 *
 * It has no timer and polls nothing. The dispatcher tells it when there is work, so one with nothing to send costs little.
 */
import { setMaxListeners } from 'node:events';
import type { Stretch } from '../ledger/events/stretches.js';
import { campaignIdOf, type Event } from '../protocol/events.js';
import { coalesced } from '../toolkit/coalesced.js';
import { DependencyDown } from '../toolkit/dependency.js';
import { pause } from '../toolkit/pause.js';
import { Slots } from '../toolkit/slots.js';
import { afterFailure, type FailedDeliveries, type FailedDelivery, firstFailure } from './failed-deliveries.js';
import type { FeedEnd } from './feed-end.js';
import { ReceiverHealth } from './receiver-health.js';
import type { Subscription, Subscriptions } from './subscriptions.js';
import { type Failure, type Outcome, type Transport, unanswered } from './transport.js';

export interface DeliveryServices {
  end: FeedEnd;
  subscriptions: Subscriptions;
  failures: FailedDeliveries;
  onError(error: unknown): void;
}

/** A stretch of the feed that has been read. */
interface Page {
  end: number;
  /** How many of its events are not settled. */
  open: number;
  /** The types that the receiver has failed on while it seemed away, each with the failure for the others of that type. */
  setAside: Map<string, Failure>;
}

/** How long the calls in flight get to finish when the worker stops. The others will be made again. */
const graceMs = 2000;

/** While failures cannot be stored, no more are made. */
const mostUnsaved = 5000;

const pauseAfterFailureMs = 500;
const warnEveryMs = 10_000;

/** The status by which a receiver says that it wants no more calls. */
const gone = 410;

function filterOf({ types, campaignIds }: Subscription['settings']): (stretch: Stretch) => Event[] {
  const campaigns = campaignIds && new Set(campaignIds);
  const wantsType = (type: Event['type']): boolean => types?.includes(type) ?? true;
  const wantsCampaign = (id: string): boolean => campaigns?.has(id) ?? true;
  return (stretch) =>
    [...stretch.types].some(wantsType) && [...stretch.campaignIds].some(wantsCampaign)
      ? stretch.events.filter((event) => wantsType(event.type) && wantsCampaign(campaignIdOf(event)))
      : [];
}

type Task = 'follow' | 'retry' | 'save' | 'pause';

export class DeliveryWorker {
  readonly #wanted: (stretch: Stretch) => Event[];
  readonly #slots: Slots;
  readonly #feedSlots: Slots;
  /** Retries take only half of the slots, so that those that hang cannot keep new events out. */
  readonly #retrySlots: Slots;
  readonly #health = new ReceiverHealth(() => this.#hasten());
  readonly #calls = new Set<Promise<void>>();
  readonly #cutOff = new AbortController();
  readonly #stopping = new AbortController();
  readonly #underWay = new Map<Task, Promise<void>>();
  /** Oldest first. */
  readonly #pages: Page[] = [];
  /** Failed deliveries that are being tried again, or whose outcome is not stored yet. */
  readonly #retrying = new Set<string>();
  readonly #unsaved = {
    failed: [] as FailedDelivery[],
    failedAgain: [] as FailedDelivery[],
    deliveredIds: [] as string[],
  };
  readonly #save = coalesced(() => this.#saveNow());
  #readUpTo: number;
  #settledUpTo: number;
  #savedUpTo: number;
  #nextWarningAtMs = 0;
  #isGone = false;
  #successes = 0;
  #savedSuccesses = 0;

  constructor(
    readonly subscription: Subscription,
    readonly transport: Transport,
    readonly services: DeliveryServices,
  ) {
    this.#readUpTo = this.#settledUpTo = this.#savedUpTo = subscription.position;
    this.#slots = new Slots(transport.concurrency);
    this.#wanted = filterOf(subscription.settings);
    this.#feedSlots = new Slots(transport.ordered ? 1 : transport.concurrency);
    this.#retrySlots = new Slots(Math.ceil(transport.concurrency / 2));
    setMaxListeners(0, this.#cutOff.signal, this.#stopping.signal);
  }

  follow(): void {
    if (this.#readUpTo < this.services.end.position) this.#begin('follow', (signal) => this.#followFeed(signal));
  }

  retry(): void {
    this.#begin('retry', (signal) => this.#retryDue(signal));
  }

  save(): void {
    if (this.#hasUnsaved()) this.#begin('save', this.#save);
    if (this.#isGone) this.#begin('pause', () => this.services.subscriptions.pause(this.subscription));
  }

  async stop(): Promise<void> {
    const cuttingOff = setTimeout(() => this.#cutOff.abort(), graceMs);
    this.#stopping.abort();
    await Promise.all(this.#underWay.values());
    await Promise.all(this.#calls);
    clearTimeout(cuttingOff);
    this.#cutOff.abort();
    await this.#save().catch(this.services.onError);
    await this.transport.close();
  }

  /** Unless the task is under way already. */
  #begin(task: Task, work: (stopping: AbortSignal) => Promise<void>): void {
    const { signal } = this.#stopping;
    if (signal.aborted || this.#underWay.has(task)) return;
    const recover = (error: unknown): Promise<void> => {
      if (!signal.aborted) this.services.onError(error);
      return pause(pauseAfterFailureMs, signal);
    };
    const working = work(signal).catch(recover);
    this.#underWay.set(
      task,
      working.finally(() => this.#underWay.delete(task)),
    );
  }

  async #followFeed(stopping: AbortSignal): Promise<void> {
    const { end, subscriptions } = this.services;
    while (!stopping.aborted && !this.#isGone && this.#readUpTo < end.position) {
      if (this.#unsaved.failed.length > mostUnsaved) await this.#save();
      const stretch = await end.feed.stretches.after(this.#readUpTo);
      if (stretch.end < end.position) end.feed.stretches.readAhead(stretch.end);
      // An event that was committed after an edit must meet the new settings, also if news of the edit comes late.
      if ((await subscriptions.versions()).get(this.subscription.id) !== this.subscription.version) return;
      const events = this.#wanted(stretch);
      const page: Page = { end: stretch.end, open: events.length, setAside: new Map() };
      this.#readUpTo = page.end;
      this.#pages.push(page);
      this.#dropSettledPages();
      for (const group of this.transport.pack(events)) await this.#startGroup(group, page, stopping);
    }
  }

  /** A receiver that seems away may only be failing on one type. A long run of that must not hold up the others. */
  async #startGroup(group: Event[], page: Page, stopping: AbortSignal): Promise<void> {
    while (group.length > 0) {
      const failure = this.#health.away && page.setAside.get((group[0] as Event).type);
      if (failure) this.#settle(group.shift() as Event, failure, page);
      else {
        if (this.#health.away) await this.#health.waitForTurn(stopping);
        const sent = group.splice(0, this.#health.away ? 1 : group.length);
        await this.#start(this.#feedSlots, stopping, () => this.#send(sent, page));
      }
    }
  }

  async #send(events: Event[], page: Page): Promise<void> {
    const outcomes = await this.transport.send(events, this.#cutOff.signal);
    for (const [place, event] of events.entries()) {
      const failure = outcomes[place];
      this.#health.noteFirstAttempt(failure);
      if (failure) this.#noteFailure(failure);
      if (failure?.arrived && this.#health.away)
        page.setAside.set(event.type, unanswered(`Not sent yet, as others of its type failed. ${failure.error}`, true));
      this.#settle(event, failure, page);
    }
  }

  #noteFailure({ error, status }: Failure): void {
    const isNews = status === gone && !this.#isGone;
    this.#isGone ||= isNews;
    if (!isNews && performance.now() < this.#nextWarningAtMs) return;
    this.#nextWarningAtMs = performance.now() + warnEveryMs;
    const what = this.#isGone ? 'is being paused' : 'is not taking its events';
    this.services.onError(new DependencyDown(`Subscription ${this.subscription.id} ${what}. ${error}`));
  }

  #settle(event: Event, failure: Outcome, page: Page): void {
    const { database } = this.services.failures;
    if (failure) this.#unsaved.failed.push(firstFailure(this.subscription.id, event, failure, database.now()));
    else this.#successes++;
    page.open--;
    this.#dropSettledPages();
  }

  #dropSettledPages(): void {
    while (this.#pages[0]?.open === 0) this.#settledUpTo = (this.#pages.shift() as Page).end;
  }

  async #retryDue(stopping: AbortSignal): Promise<void> {
    for (;;) {
      // One that is settled while the read is under way could still be in its result.
      const busy = new Set(this.#retrying);
      const due = (await this.services.failures.due(this.subscription.id)).filter(({ id }) => !busy.has(id));
      if (due.length === 0) return;
      for (const delivery of due) {
        await this.#health.waitForTurn(stopping);
        this.#retrying.add(delivery.id);
        await this.#start(this.#retrySlots, stopping, () => this.#resend(delivery));
      }
      await this.#save();
    }
  }

  async #resend(delivery: FailedDelivery): Promise<void> {
    const failure = await this.transport.resend(delivery.event, this.#cutOff.signal);
    this.#health.noteRetry(failure);
    if (failure) this.#noteFailure(failure);
    else this.#successes++;
    if (failure) this.#unsaved.failedAgain.push(afterFailure(delivery, failure, this.services.failures.database.now()));
    else this.#unsaved.deliveredIds.push(delivery.id);
  }

  /** Resolves once the call has a place in its share of the slots. It is made when one of all the slots is free. */
  async #start(share: Slots, stopping: AbortSignal, call: () => Promise<void>): Promise<void> {
    await share.start(() => this.#slots.run(() => this.#track(stopping, call)));
    stopping.throwIfAborted();
  }

  /** A call that is cut off settles nothing. */
  async #track(stopping: AbortSignal, call: () => Promise<void>): Promise<void> {
    if (this.#health.wantsQuiet) await this.#health.keepQuiet(stopping).catch(() => {});
    if (stopping.aborted || this.#isGone) return;
    const calling = call().catch((error) => void (this.#cutOff.signal.aborted || this.services.onError(error)));
    this.#calls.add(calling);
    await calling;
    this.#calls.delete(calling);
  }

  #hasten(): void {
    this.#save()
      .then(() => this.services.failures.hasten(this.subscription.id, this.#cutOff.signal))
      .catch(this.services.onError);
  }

  #hasUnsaved(): boolean {
    return (
      this.#settledUpTo !== this.#savedUpTo ||
      this.#successes !== this.#savedSuccesses ||
      Object.values(this.#unsaved).some(({ length }) => length > 0)
    );
  }

  async #saveNow(): Promise<void> {
    if (!this.#hasUnsaved()) return;
    const unsaved = this.#unsaved;
    const [position, successes] = [this.#settledUpTo, this.#successes];
    const succeeded = successes !== this.#savedSuccesses;
    const [failed, failedAgain, deliveredIds] = [
      [...unsaved.failed],
      [...unsaved.failedAgain],
      [...unsaved.deliveredIds],
    ];
    await this.services.failures.save(this.subscription.id, { position, failed, failedAgain, deliveredIds, succeeded });
    this.#savedSuccesses = successes;
    this.#savedUpTo = position;
    unsaved.failed.splice(0, failed.length);
    for (const { id } of unsaved.failedAgain.splice(0, failedAgain.length)) this.#retrying.delete(id);
    for (const id of unsaved.deliveredIds.splice(0, deliveredIds.length)) this.#retrying.delete(id);
  }
}
