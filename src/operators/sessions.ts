import { prepareLookup } from '../database/bulk.js';
import type { Database } from '../database/database.js';
import { type Statement, statement } from '../database/statement.js';
import { select } from '../database/table.js';
import { accessLimits, type SessionView } from '../protocol/access.js';
import { invalidField, Refusal } from '../protocol/problems.js';
import { toTimestamp } from '../protocol/time.js';
import { batchedLookup } from '../toolkit/batched-lookup.js';
import type { Signer } from '../toolkit/signer.js';
import { spendGuess, type Throttled } from './guesses.js';
import { hashPassword, isPassword } from './passwords.js';
import {
  changeAccess,
  deleteRows,
  guesses,
  insertRow,
  links,
  type Operator,
  operators,
  operatorView,
  selectOperator,
  sessions,
} from './tables.js';
import { digestOf, newToken } from './tokens.js';

export interface OpenedSession {
  token: string;
  session: SessionView;
  /** Marks the browser as one that has logged in with the present password. */
  deviceMark: string;
}

export type Opening = OpenedSession | Refusal | Throttled;

interface Attempt {
  name: string;
  password: string;
  /** The operator of that name. */
  checked: Operator | undefined;
  /** What its guesses are counted under. */
  bucket: string;
  wrong: Refusal;
  urgent: boolean;
}

const wrongLogIn = new Refusal('unauthorized', 'The name or the password is wrong.');
const wrongPassword = invalidField('password', 'is not the present password');

const sessionView = (operator: Operator, expiresAt: number): SessionView => ({
  operator: operatorView(operator),
  expiresAt: toTimestamp(expiresAt),
});

/** A browser that shows such a mark gets guesses of its own, which no stranger can use up. A new password ends it. */
const markOf = (device: string, operator: Operator | undefined): string =>
  `${device}.${digestOf(`${device}.${operator?.passwordHash ?? newToken()}`)}`;

/** `operator` has the password that is being set, if one is. */
export function newSession(database: Database, operator: Operator): { opened: OpenedSession; insert: Statement } {
  const token = newToken();
  const expiresAt = database.now() + accessLimits.sessionHours * 3_600_000;
  return {
    opened: { token, session: sessionView(operator, expiresAt), deviceMark: markOf(newToken(), operator) },
    insert: insertRow(database, sessions, { digest: digestOf(token), operatorId: operator.id, expiresAt }),
  };
}

/** Ends every other way into the account. */
export const setPassword = (operatorId: string, passwordHash: string): Statement[] => [
  statement(`UPDATE ${operators.name} SET password_hash = ? WHERE id = ?`, passwordHash, operatorId),
  deleteRows(sessions, 'operator_id', operatorId),
  deleteRows(links, 'operator_id', operatorId),
];

/** A session is read for each request, so that its end or a new role holds at once on every process. */
export class Sessions {
  readonly #find = batchedLookup<SessionView>(async (digests) => {
    const { database } = this;
    const findSessions = prepareLookup(database.dialect, sessions, { by: ['digest'] });
    const found = await database.query('snapshot', findSessions(digests.map((digest) => [digest])));
    const views = new Map<string, SessionView>();
    for (const { digest, operatorId, expiresAt } of found) {
      const [operator] = await database.query('read', selectOperator('id', operatorId));
      if (operator && expiresAt > database.now()) views.set(digest, sessionView(operator, expiresAt));
    }
    return views;
  });

  readonly #operatorNamed = batchedLookup<Operator>(async (names) => {
    const { crowd, dialect } = this.database;
    const { sql, param } = dialect.among(names);
    const found = await crowd.query('read', select(operators, `WHERE name ${sql}`, param));
    return new Map(found.map((operator) => [operator.name, operator]));
  });

  /** The buckets of guesses that are being tried under suspicion. */
  readonly #suspects = new Set<string>();

  constructor(
    readonly database: Database,
    readonly signer: Signer,
  ) {}

  find(token: string): Promise<SessionView | undefined> {
    return this.#find(digestOf(token));
  }

  /**
   * A `suspect` try is part of a flood, and costs nothing unless it could be right. Its time would tell which names
   * exist, so the caller must hide it.
   */
  async logIn(name: string, password: string, deviceMark: string, suspect: boolean): Promise<Opening> {
    const checked = await this.#operatorNamed(name);
    const [device = ''] = deviceMark.split('.');
    const isKnown = digestOf(deviceMark) === digestOf(markOf(device, checked));
    const bucket = this.#bucketOf(isKnown ? `device ${device}` : 'stranger', name, checked);
    const attempt = { name, password, checked, bucket, wrong: wrongLogIn, urgent: isKnown || suspect };
    if (!suspect) return this.#open(attempt);
    if (!checked?.passwordHash || this.#suspects.has(bucket)) return wrongLogIn;
    this.#suspects.add(bucket);
    return this.#open(attempt).finally(() => this.#suspects.delete(bucket));
  }

  /** Gives the one session that the operator has afterwards. */
  async changePassword(name: string, password: string, newPassword: string): Promise<Opening> {
    const [checked] = await this.database.query('read', selectOperator('name', name));
    const bucket = this.#bucketOf('session', name, checked);
    return this.#open({ name, password, checked, bucket, wrong: wrongPassword, urgent: true }, newPassword);
  }

  async logOut(token: string): Promise<void> {
    await this.database.query('write', deleteRows(sessions, 'digest', digestOf(token)));
  }

  /** Signed, as people type their password in the name's field. A new password has new buckets, and so ends a lock-out. */
  #bucketOf(guesser: string, name: string, operator: Operator | undefined): string {
    return this.signer.sign(`guesses ${guesser} ${operator?.passwordHash} ${name}`);
  }

  async #open({ name, password, checked, bucket, wrong, urgent }: Attempt, newPassword?: string): Promise<Opening> {
    const { database } = this;
    const throttled = await spendGuess(database, bucket);
    if (throttled) return throttled;
    if (!(await isPassword(password, checked?.passwordHash, urgent))) return wrong;
    const newHash = newPassword && (await hashPassword(newPassword));

    return changeAccess(database, async ({ run, commit }) => {
      const [[operator]] = await run([selectOperator('name', name)]);
      // The password may have been changed while it was being checked.
      if (!operator || operator.passwordHash !== checked?.passwordHash) return wrong;
      const { opened, insert } = newSession(database, { ...operator, passwordHash: newHash || operator.passwordHash });
      await commit([...(newHash ? setPassword(operator.id, newHash) : []), insert, deleteRows(guesses, 'id', bucket)]);
      return opened;
    });
  }
}
