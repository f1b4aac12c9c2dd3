import type { Run } from '../../database/database.js';
import type { RowLock } from '../../database/dialect.js';
import type { AsLoaded } from '../../database/store-changes.js';
import type { Batch } from '../../rules/batch.js';
import type { Book } from '../../rules/book.js';
import { campaignById } from '../../rules/campaigns/campaign.js';
import { outlineOf } from '../../rules/campaigns/outline.js';
import { isBehind } from '../../rules/catch-up.js';
import type { Books, Command, CommandNeeds } from '../../rules/command.js';
import { kindOf } from '../../rules/kind.js';
import { askForParts, DamagedCampaign, openBook } from '../books.js';
import { findRows } from '../find-rows.js';
import type { Store } from '../store.js';
import { loadOverdue } from './load-overdue.js';
import { Loader } from './loader.js';
import { lockAudiences } from './lock-audiences.js';

export interface Loaded {
  batch: Batch;
  books: Books;
  /** Empty if nothing is locked. */
  asLoaded: AsLoaded;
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
export async function loadBatch(store: Store, run: Run, commands: readonly Command[], lock?: RowLock): Promise<Loaded> {
  const { outlines, kinds } = store;
  const { dialect } = store.database;
  const asLoaded: AsLoaded = new Map();
  const loader = new Loader(store, run, lock && asLoaded);
  const { records } = loader;
  const ids = [...new Set(commands.map(({ campaignId }) => campaignId))].sort();
  const needsById = new Map<string, CommandNeeds>(
    ids.map((campaignId) => [campaignId, { campaignId, records, outline: outlines.get(campaignId), book: undefined }]),
  );
  const needsOf = (campaignId: string) => needsById.get(campaignId) as CommandNeeds;
  const askForCommands = (): void => {
    for (const { campaignId, outline } of needsById.values()) askForParts(records, kinds, campaignId, outline?.kind);
    for (const { operation, campaignId, input } of commands) operation.needs?.(needsOf(campaignId), input);
  };

  askForCommands();
  const { batch, found } = await loader.open(ids, lock);

  const books: Books = new Map();
  const damaged = new Set<string>();
  for (const campaign of found) {
    const book = openBook(batch, kinds, campaign);
    if (book instanceof DamagedCampaign) damaged.add(campaign.id);
    else {
      books.set(campaign.id, book);
      needsById.set(campaign.id, { campaignId: campaign.id, records, outline: outlineOf(book), book });
    }
  }

  const lockedElsewhere = new Set<string>();
  if (lock === 'skip' && found.length < ids.length) {
    const missing = ids.filter((id) => !books.has(id) && !damaged.has(id)).map((id) => [id]);
    loader.read(findRows(dialect, campaignById, missing), (rows) => {
      for (const { id } of rows) lockedElsewhere.add(id);
    });
  }
  if (lock) lockAudiences(loader, commands, lock, { batch, books, lockedElsewhere });
  const behind: Book[] = lock ? [...books.values()].filter(({ campaign }) => isBehind(campaign, batch.now)) : [];
  for (const book of behind) loadOverdue(loader, book, behind.length);

  do {
    askForCommands();
    for (const book of behind)
      for (const module of kindOf(book).modules) module.needsToCatchUp?.(needsOf(book.campaign.id), book);
  } while (await loader.send());
  return { batch, books, asLoaded, lockedElsewhere, damaged };
}

export function rememberOutlines({ outlines }: Store, books: Books): void {
  for (const [id, book] of books) outlines.set(id, outlineOf(book));
}
