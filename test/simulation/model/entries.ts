import type { Attempt, Command } from '../command.js';
import { againstBuyer, itemAskedFor } from './judge-claim.js';
import { personOf } from './limits.js';
import { isWaiting, moveEntry, unitsBeyondLine } from './line.js';
import type { Campaign, Entry, Item, Reason } from './records.js';
import { win } from './serve.js';
import { entryView, refused } from './views.js';

const limitReached = { code: 'limit_reached' };

/** The entry that the request repeats, or else every reason to refuse it. With none, it enters. */
function judgeEntry(campaign: Campaign, attempt: Attempt): Entry | Reason[] {
  const { buyerId, key, request, byShop } = attempt;
  const { draft, draw, entries, settings, world } = campaign;
  if (draft && !byShop) return [{ code: 'not_found' }];

  const own = entries.filter((entry) => entry.buyerId === buyerId);
  const keyed = key === null ? undefined : own.find((entry) => entry.key === key);
  if (keyed) return keyed.body === JSON.stringify(request) ? keyed : [{ code: 'key_reused' }];

  if (!draw && !settings.waitingList) return [{ code: 'wrong_state' }];

  const { sku } = itemAskedFor(campaign, attempt);
  const open = own.find((entry) => (draw ? entry.state !== 'withdrawn' : isWaiting(entry) && entry.sku === sku));
  if (open && (sku !== undefined || request.sku == null)) return open.sku === (sku ?? open.sku) ? open : [limitReached];

  const reasons = againstBuyer(campaign, attempt, !draw);
  const named = reasons.flatMap(({ orderIds }) => (orderIds as string[]) ?? []);
  const won = own
    .toSorted((one, other) => (one.id < other.id ? -1 : 1))
    .findLast(
      (entry) =>
        entry.sku === sku && entry.quantity === (request.quantity ?? 1) && named.includes(entry.orderId as string),
    );
  if (won && key === null) return won;
  if (draw?.closed) reasons.push({ code: 'ended' });
  if (reasons.length > 0) return reasons;

  const rivals = entries.filter((entry) => isWaiting(entry) && (draw || entry.sku === sku));
  const { identities = [] } = personOf(campaign, attempt);
  if (!rivals.some(({ waitsUnder }) => waitsUnder.some((one) => identities.includes(one)))) return [];
  world.note('one entry, by identity');
  return [limitReached];
}

export function enter(campaign: Campaign, attempt: Attempt, drawn: { entry?: { id: string } }): object {
  const verdict = judgeEntry(campaign, attempt);
  if (!Array.isArray(verdict)) return { entry: entryView(campaign, verdict), replayed: true };
  if (verdict.length > 0) return refused(...verdict);

  const { world } = campaign;
  const { buyerId, key, request } = attempt;
  const item = itemAskedFor(campaign, attempt) as Item;
  const waitsUnder = Object.entries(attempt.identities ?? {}).map(([name, value]) => `${name} ${value}`);
  const entry: Entry = {
    ...{ id: drawn.entry?.id ?? 'a new entry', buyerId, identities: attempt.identities, waitsUnder, key },
    ...{ body: JSON.stringify(request), channel: request.channel, metadata: request.metadata },
    ...{ sku: item.sku, quantity: request.quantity ?? 1, state: 'waiting', version: 0, createdAt: world.now },
  };
  const winsAtOnce = !campaign.draw && entry.quantity <= unitsBeyondLine(campaign, item);
  campaign.entries.push(entry);
  moveEntry(campaign, entry, 'waiting');
  if (winsAtOnce) {
    world.note('an entry that wins at once');
    win(campaign, entry);
  }
  return { entry: entryView(campaign, entry), replayed: false };
}

export function withdraw(campaign: Campaign, { entryId }: Command<'withdraw'>): object {
  const entry = campaign.entries.find(({ id }) => id === entryId);
  if (!entry) return refused({ code: 'not_found' });
  if (isWaiting(entry)) {
    entry.missesDraw = !campaign.draw?.closed;
    moveEntry(campaign, entry, 'withdrawn');
  }
  const { state } = entry;
  return state === 'withdrawn' ? entryView(campaign, entry) : refused({ code: 'wrong_state', state });
}
