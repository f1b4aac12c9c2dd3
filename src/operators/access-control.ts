import type { Database } from '../database/database.js';
import type { Derive } from '../database/salt.js';
import { Signer } from '../toolkit/signer.js';
import { Accounts } from './accounts.js';
import { Activity } from './activity.js';
import { Keys } from './keys.js';
import { Links } from './links.js';
import { Sessions } from './sessions.js';
import { deleteExpired } from './tables.js';

export interface AccessControl {
  keys: Keys;
  accounts: Accounts;
  links: Links;
  sessions: Sessions;
  activity: Activity;
  /** Sessions, links and counts of guesses. */
  deleteExpired(): Promise<void>;
}

export function createAccessControl(database: Database, derive: Derive): AccessControl {
  return {
    keys: new Keys(database, derive),
    accounts: new Accounts(database),
    links: new Links(database),
    sessions: new Sessions(database, new Signer(derive('devices'))),
    activity: new Activity(database),
    deleteExpired: () => deleteExpired(database),
  };
}
