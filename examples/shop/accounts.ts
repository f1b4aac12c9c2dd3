import { hash, randomBytes, randomUUID, scrypt, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import type { Store } from './store.js';

export interface User {
  /** The buyer id that Onrush knows. */
  id: string;
  name: string;
}

export const sessionSeconds = 7 * 24 * 3600;

const stretch = promisify<string, string, number, Buffer>(scrypt);

/** Gives nothing if the name is taken. */
export async function signUp(
  store: Store,
  name: string,
  password: string,
  id: string = randomUUID(),
): Promise<User | undefined> {
  const salt = randomBytes(16).toString('hex');
  const stretched = (await stretch(password, salt, 32)).toString('hex');
  return store.run('INSERT OR IGNORE INTO users VALUES (?, ?, ?, ?)', id, name, salt, stretched)
    ? { id, name }
    : undefined;
}

export async function logIn(store: Store, name: string, password: string): Promise<User | undefined> {
  const row = store.one<User & { salt: string; hash: string }>('SELECT * FROM users WHERE name = ?', name);
  const stretched = await stretch(password, row?.salt ?? '', 32);
  return row && timingSafeEqual(stretched, Buffer.from(row.hash, 'hex')) ? { id: row.id, name } : undefined;
}

/** Gives the cookie's value, of which only a hash is kept. */
export function openSession(store: Store, user: User): string {
  const session = randomBytes(32).toString('hex');
  store.run('DELETE FROM sessions WHERE expiresAt <= ?', Date.now());
  store.run(
    'INSERT INTO sessions VALUES (?, ?, ?)',
    hash('sha256', session),
    user.id,
    Date.now() + sessionSeconds * 1000,
  );
  return session;
}

export function closeSession(store: Store, session: string): void {
  store.run('DELETE FROM sessions WHERE hash = ?', hash('sha256', session));
}

export const userOfSession = (store: Store, session: string): User | undefined =>
  store.one<User>(
    'SELECT id, name FROM users JOIN sessions ON userId = id WHERE sessions.hash = ? AND expiresAt > ?',
    hash('sha256', session),
    Date.now(),
  );

export const nameOf = (store: Store, userId: string): string | undefined =>
  store.one<User>('SELECT name FROM users WHERE id = ?', userId)?.name;
