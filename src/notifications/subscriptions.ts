import { isDeepStrictEqual } from 'node:util';
import { prepareInsert, prepareUpdate, type WriteRows } from '../database/bulk.js';
import type { Database } from '../database/database.js';
import { type Page, type PageQuery, readPage } from '../database/page-of-rows.js';
import { newId } from '../database/sortable-ids.js';
import { statement } from '../database/statement.js';
import { defineTable, only, type RowOf, select, selectNumber, selectText, typed } from '../database/table.js';
import type { Feed } from '../ledger/events/feed.js';
import { selectFeedEnd } from '../ledger/events/relay.js';
import { limits } from '../protocol/limits.js';
import { invalidField, keyReused, notFound, Refusal } from '../protocol/problems.js';
import type {
  AmqpSettings,
  NewSubscription,
  SubscriptionEdit,
  SubscriptionView,
  WebhookSettings,
} from '../protocol/subscriptions.js';
import { toTimestamp } from '../protocol/time.js';
import { unchanged } from '../protocol/unchanged.js';
import type { RequestKey } from '../rules/campaigns/request-key.js';
import { coalesced } from '../toolkit/coalesced.js';
import { fingerprint } from '../toolkit/fingerprint.js';
import { withHealth } from './subscription-health.js';
import { newSecret, type Secret } from './webhooks/signature.js';
import { acceptUrl, withoutPassword } from './webhooks/webhook-url.js';

export const subscriptions = defineTable('onrush_subscriptions', {
  id: 'key',
  version: 'integer',
  createdAt: 'integer',
  /** Every event up to this place in the feed has been delivered, passed over, or stored as a failed delivery. */
  position: 'integer',
  settings: typed<WebhookSettings | AmqpSettings>('json'),
  /** The present one first. */
  secrets: typed<Secret[]>('json'),
  /** A digest of the `Idempotency-Key` that made it, a space, and a digest of that request. */
  requestKey: 'key?',
});

export type Subscription<Settings = WebhookSettings | AmqpSettings> = Omit<RowOf<typeof subscriptions>, 'settings'> & {
  settings: Settings;
};

const versions = only(subscriptions, 'id', 'version');

/** Ids of deleted subscriptions whose delay queues are still on the broker, which may be away. */
const leftQueues = 'onrush_left_queues';

const noSubscription = notFound('subscription');

const noBroker = invalidField('transport', 'amqp needs ONRUSH_AMQP_URL to be set');
const tooMany = new Refusal('too_large', `There may be ${limits.subscriptions} subscriptions at most.`);

const commonDefaults = { description: null, types: null, campaignIds: null, paused: false };
const webhookDefaults = { ...commonDefaults, batchSize: null, concurrency: 16, timeoutSeconds: 15 };

const view = ({ id, version, createdAt, position, settings }: Subscription, end: number): SubscriptionView => ({
  id,
  ...(settings.transport === 'webhook' ? { ...settings, url: withoutPassword(settings.url) } : settings),
  version,
  createdAt: toTimestamp(createdAt),
  backlog: Math.max(0, end - position),
});

/** Who is to be told of events, and how far each has got. */
export class Subscriptions {
  readonly #insert: WriteRows<Subscription>;
  readonly #update: WriteRows<Subscription>;

  /** By id. All who ask at the same time share one read, which starts after they asked. */
  readonly versions = coalesced(async (): Promise<Map<string, number>> => {
    const rows = await this.database.query('snapshot', select(versions, ''));
    return new Map(rows.map(({ id, version }) => [id, version]));
  });

  constructor(
    readonly database: Database,
    readonly feed: Feed,
    readonly hasBroker: boolean,
  ) {
    this.#insert = prepareInsert(database.dialect, subscriptions);
    this.#update = prepareUpdate(database.dialect, subscriptions, {
      by: ['id'],
      set: ['version', 'settings', 'secrets'],
    });
  }

  /** It gets the events that are committed from now on. */
  async create(request: NewSubscription, key?: RequestKey): Promise<SubscriptionView | Refusal> {
    const isWebhook = request.transport === 'webhook';
    const url = isWebhook && acceptUrl(request.url);
    if (url instanceof Refusal) return url;
    if (!isWebhook && !this.hasBroker) return noBroker;
    const now = this.database.now();
    const keyDigest = key && `${fingerprint([key.idempotencyKey])} `;
    const made: Subscription = {
      id: newId(now),
      version: 1,
      createdAt: now,
      position: await this.feed.end(),
      settings: isWebhook ? { ...webhookDefaults, ...request } : { ...commonDefaults, delaySeconds: 0, ...request },
      secrets: isWebhook ? [newSecret()] : [],
      requestKey: key ? keyDigest + key.fingerprint : null,
    };
    const stored = await this.database.write('write', async ({ run, commit }) => {
      // The feed's row is locked so that those who create at once are counted in turn.
      const [, others] = await run([
        selectNumber(`${selectFeedEnd} ${this.database.dialect.forUpdate}`),
        select(subscriptions, ''),
      ]);
      const first = others.find(({ requestKey }) => keyDigest && requestKey?.startsWith(keyDigest));
      if (first) return first.requestKey === made.requestKey ? first : keyReused;
      if (others.length >= limits.subscriptions) return tooMany;
      await commit([this.#insert([made])]);
      return made;
    });
    if (stored instanceof Refusal) return stored;
    const answer = { ...view(stored, made.position), ...(isWebhook && { secret: stored.secrets[0]?.text }) };
    if (stored !== made) return unchanged(answer);
    this.feed.bus.publish('subscriptions');
    return answer;
  }

  all(): Promise<Subscription[]> {
    return this.database.query('read', select(subscriptions, ''));
  }

  /** Unless it has been edited since. */
  async pause({ id, version }: Subscription): Promise<void> {
    await this.#change(id, (now) =>
      now.version === version ? { settings: { ...now.settings, paused: true } } : noSubscription,
    );
  }

  async list(query: PageQuery): Promise<Page<SubscriptionView>> {
    const end = await this.feed.end();
    const { data, next } = await readPage(this.database, subscriptions, query, {}, (row) => view(row, end));
    return { data: await withHealth(this.database, data), next };
  }

  async read(id: string): Promise<SubscriptionView | Refusal> {
    const [found] = await this.database.query('read', select(subscriptions, 'WHERE id = ?', id));
    const [read] = await withHealth(this.database, found ? [view(found, await this.feed.end())] : []);
    return read ?? noSubscription;
  }

  edit(id: string, edit: SubscriptionEdit): Promise<SubscriptionView | Refusal> {
    return this.#change(id, ({ settings }) => {
      const foreign = Object.keys(edit).find((name) => !(name in settings));
      if (foreign) return invalidField(foreign, 'is a setting of webhooks alone');
      const url = edit.url !== undefined && settings.transport === 'webhook' && acceptUrl(edit.url, settings.url);
      return url instanceof Refusal ? url : { settings: { ...settings, ...edit, ...(url && { url }) } };
    });
  }

  /** Secrets that an earlier rotation retired end no later than the one that this retires. */
  async rotateSecret(id: string, overlapSeconds: number): Promise<SubscriptionView | Refusal> {
    const [secret, now] = [newSecret(), this.database.now()];
    const until = now + overlapSeconds * 1000;
    const changed = await this.#change(id, ({ settings, secrets }) => {
      if (settings.transport !== 'webhook') return new Refusal('invalid_request', 'Only a webhook has a secret.');
      const retired = secrets.map((old) => ({ ...old, until: Math.min(until, old.until ?? until) }));
      return { secrets: [secret, ...retired.filter((old) => old.until > now).slice(0, 4)] };
    });
    return changed instanceof Refusal ? changed : ({ ...changed, secret: secret.text } as SubscriptionView);
  }

  /** Its failed deliveries and its queues are cleared away afterwards. */
  async delete(id: string): Promise<Refusal | undefined> {
    return this.database.write('write', async ({ run, commit }) => {
      const [[found]] = await run([this.#lock(id)]);
      if (!found) return noSubscription;
      const hasQueues = found.settings.transport === 'amqp' && found.settings.delaySeconds > 0;
      await commit([
        statement(`DELETE FROM ${subscriptions.name} WHERE id = ?`, id),
        ...(hasQueues ? [statement(`INSERT INTO ${leftQueues} (id) VALUES (?)`, id)] : []),
      ]);
      this.feed.bus.publish('subscriptions');
      return undefined;
    });
  }

  withLeftQueues(): Promise<string[]> {
    return this.database.query('read', selectText(`SELECT id FROM ${leftQueues}`));
  }

  async forgetLeftQueues(id: string): Promise<void> {
    await this.database.query('write', statement(`DELETE FROM ${leftQueues} WHERE id = ?`, id));
  }

  /** Every event after this place is still needed. */
  async lowestPosition(): Promise<number> {
    const [lowest] = await this.database.query('read', selectNumber(`SELECT min(position) FROM ${subscriptions.name}`));
    return lowest ?? Number.MAX_SAFE_INTEGER;
  }

  #lock(id: string) {
    return select(subscriptions, `WHERE id = ? ${this.database.dialect.forUpdate}`, id);
  }

  async #change(
    id: string,
    changesOf: (before: Subscription) => Partial<Subscription> | Refusal,
  ): Promise<SubscriptionView | Refusal> {
    const end = await this.feed.end();
    return this.database.write('write', async ({ run, commit }) => {
      const [[before]] = await run([this.#lock(id)]);
      if (!before) return noSubscription;
      const changes = changesOf(before);
      if (changes instanceof Refusal) return changes;
      if (isDeepStrictEqual({ ...before, ...changes }, before)) return unchanged(view(before, end));
      const after = { ...before, ...changes, version: before.version + 1 };
      await commit([this.#update([after])]);
      this.feed.bus.publish('subscriptions');
      return view(after, end);
    });
  }
}
