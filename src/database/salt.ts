import { createHmac } from 'node:crypto';
import type { Database } from './database.js';
import { selectText } from './table.js';

/** Gives 64 hex digits that every process on the database agrees on, and that nobody without it can work out. */
export type Derive = (purpose: string) => string;

export async function readSalt(database: Database): Promise<Derive> {
  const [salt] = await database.query('read', selectText('SELECT salt FROM onrush_salt'));
  return (purpose) =>
    createHmac('sha256', salt as string)
      .update(purpose)
      .digest('hex');
}
