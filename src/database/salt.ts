import { createHmac } from 'node:crypto';
import type { Database } from './database.js';
import { selectText } from './table.js';

/** Gives 64 hex digits that every process on the database agrees on, and that nobody without it can work out. */
export type Derive = (purpose: string) => string;

export const deriveFrom =
  (salt: string): Derive =>
  (purpose) =>
    createHmac('sha256', salt).update(purpose).digest('hex');

export async function readSalt(database: Database): Promise<Derive> {
  const [salt] = await database.query('read', selectText('SELECT salt FROM onrush_salt'));
  return deriveFrom(salt as string);
}
