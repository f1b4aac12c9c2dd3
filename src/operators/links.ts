import { prepareLookup } from '../database/bulk.js';
import type { Database, Run } from '../database/database.js';
import { newId } from '../database/sortable-ids.js';
import { type Statement, statement } from '../database/statement.js';
import { select } from '../database/table.js';
import { accessLimits, type LinkAcceptance, type LinkOffer, type LinkView } from '../protocol/access.js';
import { invalidField, Refusal } from '../protocol/problems.js';
import { toTimestamp } from '../protocol/time.js';
import { batchedLookup } from '../toolkit/batched-lookup.js';
import { hashPassword } from './passwords.js';
import { newSession, type OpenedSession, setPassword } from './sessions.js';
import { changeAccess, insertRow, links, type Operator, operators, selectOperator, selectOwnerIds } from './tables.js';
import { digestOf, newToken } from './tokens.js';

export const linkPath = '/console/link';

export const nameTaken = new Refusal('already_exists', 'An operator has this name already.');
const deadLink = new Refusal('not_found', 'This link has been used or has expired. Ask for a new one.');
const nameNeeded = invalidField('name', 'is needed for the first owner');
const nameFixed = invalidField('name', 'is not the name that this link is for');

/** The token stands in the fragment, which a browser sends to no server and so to no log. */
export function newLink(
  database: Database,
  operatorId: string | null,
  makerId: string,
): { link: LinkView; insert: Statement } {
  const token = newToken();
  const expiresAt = database.now() + accessLimits.linkHours * 3_600_000;
  return {
    link: { path: `${linkPath}#${token}`, expiresAt: toTimestamp(expiresAt) },
    insert: insertRow(database, links, { digest: digestOf(token), operatorId, makerId, expiresAt }),
  };
}

/** What the holder of a one-time link may do. */
export class Links {
  /** Anyone can send a token, so those that are no link's share a read. */
  readonly #exists = batchedLookup(async (digests) => {
    const { crowd, dialect } = this.database;
    const findLinks = prepareLookup(dialect, links, { by: ['digest'] });
    const found = await crowd.query('snapshot', findLinks(digests.map((digest) => [digest])));
    return new Map(found.map(({ digest, expiresAt }) => [digest, expiresAt > this.database.now()]));
  });

  constructor(readonly database: Database) {}

  async read(token: string): Promise<LinkOffer | Refusal> {
    if (!(await this.#exists(digestOf(token)))) return deadLink;
    const holder = await this.database.snapshot('read', ({ run }) => this.#holderOf(run, token));
    return holder instanceof Refusal ? holder : { name: holder?.name ?? null, role: holder?.role ?? 'owner' };
  }

  /** Sets the password and logs in. */
  async accept({ token, name, password }: LinkAcceptance): Promise<OpenedSession | Refusal> {
    const { database } = this;
    // A stranger's token costs no hashing.
    const offer = await this.read(token);
    if (offer instanceof Refusal) return offer;
    const ownName = offer.name ?? name;
    if (ownName === undefined) return nameNeeded;
    if (name !== undefined && name !== ownName) return nameFixed;
    const passwordHash = await hashPassword(password);

    return changeAccess(database, async ({ run, commit }) => {
      const holder = await this.#holderOf(run, token);
      if (holder instanceof Refusal) return holder;
      if (!holder && (await run([selectOperator('name', ownName)]))[0].length > 0) return nameTaken;
      const operator: Operator = { id: newId(database.now()), name: ownName, role: 'owner', ...holder, passwordHash };
      const { opened, insert } = newSession(database, operator);
      const changes = holder
        ? setPassword(holder.id, passwordHash)
        : [insertRow(database, operators, operator), statement(`DELETE FROM ${links.name} WHERE operator_id IS NULL`)];
      await commit([...changes, insert]);
      return opened;
    });
  }

  /** Gives nothing for a link that makes the first owner. */
  async #holderOf(run: Run, token: string): Promise<Operator | undefined | Refusal> {
    const [[link], ownerIds] = await run([
      select(links, 'WHERE digest = ? AND expires_at > ?', digestOf(token), this.database.now()),
      selectOwnerIds,
    ]);
    if (!link) return deadLink;
    if (link.operatorId === null) return ownerIds.length > 0 ? deadLink : undefined;
    const [[operator]] = await run([selectOperator('id', link.operatorId)]);
    return operator ?? deadLink;
  }
}
