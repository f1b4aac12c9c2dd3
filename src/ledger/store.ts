import type { EventEmitter } from 'node:events';
import type { LRUCache } from 'lru-cache';
import type { Database } from '../database/database.js';
import type { Statement } from '../database/statement.js';
import type { Announcement } from '../rules/batch.js';
import type { Outline } from '../rules/campaigns/outline.js';
import type { Kinds } from '../rules/kind.js';

export interface LedgerEvents {
  /** A batch has been decided, with or without locks. */
  batch: [lane: 'write' | 'lock_free', commands: number, elapsedMs: number];
  /** This process has committed these events. It comes before their commands are answered. */
  committed: [events: Announcement[]];
  /** This process has committed a change by which units came free. */
  restocked: [campaignId: string];
  /** A list has left out a campaign that cannot be read. */
  damage: [error: Error];
}

/** Finds those of the buyers who are in the audience. */
export type FindMembers = (audienceId: string, buyerIds: string[]) => Statement<string>;

/** What the parts of the ledger share. It is private to this folder. */
export interface Store {
  database: Database;
  kinds: Kinds;
  findMembers: FindMembers;
  /** Hints only. No answer rests on them. */
  outlines: LRUCache<string, Outline>;
  events: EventEmitter<LedgerEvents>;
}
