import type { EventEmitter } from 'node:events';
import { LRUCache } from 'lru-cache';
import type { Database } from '../database/database.js';
import type { Batch } from '../rules/batch.js';
import type { Outline } from '../rules/campaigns/outline.js';
import { prepareSave, type SaveBatch } from './batches/save-batch.js';
import type { FindMembers } from './batches/wanted-records.js';
import { type Lookups, prepareLookups } from './lookups.js';

export interface Happenings {
  /** A batch has been decided, with or without locks. */
  batch: [lane: 'write' | 'lock_free', commands: number, elapsedMs: number];
  /** This process has committed these events. It comes before their commands are answered. */
  committed: [events: Batch['events']];
  /** A list has left out a campaign that cannot be read. */
  damage: [error: Error];
}

/** The database, with the ledger's statements prepared for it. */
export interface Store {
  database: Database;
  lookups: Lookups;
  findMembers: FindMembers;
  save: SaveBatch;
  /** Hints only. No answer rests on them. */
  outlines: LRUCache<string, Outline>;
  happenings: EventEmitter<Happenings>;
}

export const createStore = (
  database: Database,
  findMembers: FindMembers,
  happenings: EventEmitter<Happenings>,
): Store => ({
  database,
  lookups: prepareLookups(database.dialect),
  findMembers,
  save: prepareSave(database.dialect),
  outlines: new LRUCache({ max: 50_000 }),
  happenings,
});
