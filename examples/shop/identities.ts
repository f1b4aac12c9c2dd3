import type { User } from './accounts.js';
import type { Store } from './store.js';

/**
 * Onrush compares identities letter by letter, so one number must always be written in one way. Gives false for what is no
 * number. A real shop also proves that it is the user's, with a text message: a limit is no better than that proof.
 */
export function setPhone(store: Store, user: User, typed: string): boolean {
  const phone = typed.normalize('NFKC').replace(/[\s().-]/g, '');
  return /^\+[1-9]\d{6,14}$/.test(phone) && store.run('INSERT OR REPLACE INTO phones VALUES (?, ?)', user.id, phone);
}

/** What a campaign with `limitBy: ['phone']` needs in the buyer's token. A user who has given none cannot buy in it. */
export const identitiesOf = (store: Store, user: User): { phone: string } | undefined =>
  store.one('SELECT phone FROM phones WHERE userId = ?', user.id);
