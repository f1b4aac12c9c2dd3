import { isDeepStrictEqual } from 'node:util';
import type { Database } from '../database/database.js';
import { type Page, type PageQuery, readPage } from '../database/page-of-rows.js';
import type { Derive } from '../database/salt.js';
import { newId } from '../database/sortable-ids.js';
import { statement } from '../database/statement.js';
import { defineTable, type RowOf, select, selectNumber, typed } from '../database/table.js';
import { accessLimits, type KeyView, type NewKey } from '../protocol/access.js';
import { keyReused, notFound, Refusal } from '../protocol/problems.js';
import { unchanged } from '../protocol/unchanged.js';
import { coalesced } from '../toolkit/coalesced.js';
import { changeAccess, createdAtOf, deleteRows, insertRow, links } from './tables.js';
import { digestOf, newToken } from './tokens.js';

const table = defineTable('onrush_keys', {
  id: 'key',
  name: 'key',
  scopes: typed<NewKey['scopes']>('json'),
  digest: 'key',
});

export type Key = RowOf<typeof table>;

const selectVersion = selectNumber('SELECT keys_version FROM onrush_access WHERE id = 1');
const raiseVersion = statement('UPDATE onrush_access SET keys_version = keys_version + 1 WHERE id = 1');

const prefix = 'onrush_';
const readGapMs = 50;
const tooMany = new Refusal('too_large', `There may be ${accessLimits.keys} keys at most. Revoke one first.`);

const keyView = ({ id, name, scopes }: Key): KeyView => ({ id, name, scopes, createdAt: createdAtOf(id) });

/** The keys besides the configured one, in this process's memory. Each process calls `refresh` several times a second. */
export class Keys {
  #byDigest = new Map<string, Key>();
  #version: unknown;

  readonly refresh = coalesced(async () => {
    const [version] = await this.database.query('snapshot', selectVersion);
    if (version === this.#version) return;
    const keys = await this.database.query('snapshot', select(table, ''));
    this.#byDigest = new Map(keys.map((key) => [key.digest, key]));
    this.#version = version;
  }, readGapMs);

  constructor(
    readonly database: Database,
    readonly derive: Derive,
  ) {}

  /** An unknown key may have been made elsewhere just now. It waits for the next refresh, which all such keys share. */
  find(secret: string): Key | undefined | Promise<Key | undefined> {
    if (!secret.startsWith(prefix)) return undefined;
    const digest = digestOf(secret);
    return this.#byDigest.get(digest) ?? this.refresh().then(() => this.#byDigest.get(digest));
  }

  list(page: PageQuery): Promise<Page<KeyView>> {
    return readPage(this.database, table, page, {}, keyView);
  }

  /** The secret follows from the `requestKey`, which is stored nowhere. So only a repeat can be given it again. */
  create({ name, scopes }: NewKey, requestKey = newToken()): Promise<(KeyView & { secret: string }) | Refusal> {
    const secretOf = (id: string): string =>
      prefix + Buffer.from(this.derive(`key ${id} ${requestKey}`), 'hex').toString('base64url');
    const withSecret = (key: Key) => ({ ...keyView(key), secret: secretOf(key.id) });
    const id = newId(this.database.now());
    const key = { id, name, scopes: [...new Set(scopes)], digest: digestOf(secretOf(id)) };
    return changeAccess(this.database, async ({ run, commit }) => {
      const [others] = await run([select(table, '')]);
      const first = others.find((other) => other.digest === digestOf(secretOf(other.id)));
      if (first)
        return isDeepStrictEqual([first.name, first.scopes], [name, key.scopes])
          ? unchanged(withSecret(first))
          : keyReused;
      if (others.length >= accessLimits.keys) return tooMany;
      await commit([insertRow(this.database, table, key), raiseVersion]);
      return withSecret(key);
    });
  }

  /** Ends the links that the key has made, too. */
  async revoke(id: string): Promise<undefined | Refusal> {
    const [[found]] = await changeAccess(this.database, ({ commit }) =>
      commit([
        select(table, 'WHERE id = ?', id),
        deleteRows(table, 'id', id),
        deleteRows(links, 'maker_id', id),
        raiseVersion,
      ]),
    );
    await this.refresh();
    return found ? undefined : notFound('key');
  }
}
