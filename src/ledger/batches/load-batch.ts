import { randomInt } from 'node:crypto';
import type { Run } from '../../database/database.js';
import type { RowLock } from '../../database/dialect.js';
import { newId } from '../../database/sortable-ids.js';
import { Batch, type Chance } from '../../rules/batch.js';
import { Book } from '../../rules/book.js';
import { outlineOf } from '../../rules/campaigns/outline.js';
import { isBehind } from '../../rules/catch-up.js';
import type { Command } from '../../rules/command.js';
import { isActive } from '../../rules/orders/order.js';
import { isDamaged } from '../damaged-campaign.js';
import type { Store } from '../store.js';
import { CampaignNeeds } from './campaign-needs.js';
import { loadOverdue } from './load-overdue.js';
import { lockAudiences } from './lock-audiences.js';
import { Round } from './round.js';
import { WantedRecords } from './wanted-records.js';

const chance: Chance = { newId, below: (bound) => randomInt(bound) };

export interface Loaded {
  batch: Batch;
  /** A copy of each record from before the rules ran. Empty if nothing is locked. */
  asLoaded: Map<object, object>;
  /** Campaigns that were skipped because another transaction has their lock. */
  lockedElsewhere: Set<string>;
  /** These have no book either. */
  damaged: Set<string>;
}

/**
 * Reads the campaigns, under their locks if asked, then the time, then whatever the commands need. What they need
 * is first guessed from each campaign's outline, so one round trip is the rule. More follow only if the guess was
 * wrong, a record leads to another, or a deadline has passed.
 */
export async function loadBatch(
  store: Store,
  run: Run,
  commands: readonly Command[],
  lock: RowLock | 'none',
): Promise<Loaded> {
  const { lookups, findMembers, outlines, database } = store;
  const wanted = new WantedRecords();
  const needsById = new Map<string, CampaignNeeds>();
  for (const { campaignId } of commands) {
    if (!needsById.has(campaignId))
      needsById.set(campaignId, new CampaignNeeds(campaignId, outlines.get(campaignId), wanted));
  }
  const keys = [...needsById.keys()].sort().map((id) => [id]);
  const lockedElsewhere = new Set<string>();
  const damaged = new Set<string>();
  const asLoaded = new Map<object, object>();
  const round = new Round(lock === 'none' ? undefined : asLoaded);
  let batch!: Batch;

  const askCommands = (): void => {
    for (const { operation, campaignId, input } of commands)
      operation.needs?.(needsById.get(campaignId) as CampaignNeeds, input);
    wanted.moveInto(round, lookups, findMembers, () => batch);
  };

  let found: Book['campaign'][] = [];
  round.read(lookups.campaigns[lock](keys), (rows) => {
    found = rows;
  });
  round.read(lookups.clock, ([now]) => {
    batch = new Batch(now as number, chance);
    for (const campaign of found) {
      if (isDamaged(campaign)) damaged.add(campaign.id);
      else batch.books.set(campaign.id, new Book(batch, campaign));
    }
  });
  round.read(lookups.itemsOfCampaigns(keys), (rows) => {
    for (const item of rows) batch.books.get(item.campaignId)?.items.set(item.sku, item);
  });
  askCommands();
  await round.send(run);

  const behind =
    lock === 'none' ? [] : [...batch.books.values()].filter(({ campaign }) => isBehind(campaign, batch.now));
  const needsOf = ({ campaign }: Book): CampaignNeeds => needsById.get(campaign.id) as CampaignNeeds;
  for (const book of batch.books.values()) Object.assign(needsOf(book), { book, outline: outlineOf(book) });
  for (const book of behind) loadOverdue(round, database.dialect, book, needsOf(book), behind.length);
  if (lock === 'skip' && found.length < keys.length) {
    round.read(lookups.campaigns.none(keys.filter(([id]) => !batch.books.has(id as string))), (rows) => {
      for (const { id } of rows) if (!damaged.has(id)) lockedElsewhere.add(id);
    });
  }
  if (lock !== 'none') lockAudiences(round, database.dialect, commands, lock, { batch, lockedElsewhere });

  for (;;) {
    // Catching up may close any order in the book. An order that is active and not confirmed is in an open team.
    for (const book of behind) {
      for (const order of book.orders.values()) {
        if (order.teamId !== null && isActive(order) && order.confirmedAt === null) needsOf(book).team(order.teamId);
      }
    }
    askCommands();
    if (round.isEmpty) break;
    await round.send(run);
  }

  for (const book of batch.books.values()) {
    const { audience } = book.campaign.terms;
    if (audience) book.members = wanted.membersOf(audience.id);
  }
  return { batch, asLoaded, lockedElsewhere, damaged };
}

export function rememberOutlines({ outlines }: Store, batch: Batch): void {
  for (const [id, book] of batch.books) outlines.set(id, outlineOf(book));
}
