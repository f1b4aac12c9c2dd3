import { isDeepStrictEqual } from 'node:util';
import type { Database } from '../database/database.js';
import { statement } from '../database/statement.js';
import { defineTable, type RowOf, select, typed } from '../database/table.js';
import { defaultSettings, type Settings, type SettingsEdit } from '../protocol/settings.js';
import { unchanged } from '../protocol/unchanged.js';

const table = defineTable('onrush_settings', {
  version: 'integer',
  /** Only what has been set. */
  body: typed<SettingsEdit>('json'),
});

type Stored = RowOf<typeof table>;

/** The settings in this process's memory. Each process calls `refresh` several times a second. */
export class LiveSettings {
  current: Settings = { ...defaultSettings, version: 0 };

  constructor(readonly database: Database) {}

  async refresh(): Promise<Settings> {
    const [stored] = await this.database.query(
      'snapshot',
      select(table, 'WHERE id = 1 AND version > ?', this.current.version),
    );
    if (stored) this.#adopt(stored);
    return this.current;
  }

  edit(edit: SettingsEdit): Promise<Settings> {
    return this.database.write('write', async ({ run, commit }) => {
      const [[before]] = await run([select(table, `WHERE id = 1 ${this.database.dialect.forUpdate}`)]);
      const { version, body } = before as Stored;
      const present = { ...defaultSettings, ...body };
      if (isDeepStrictEqual({ ...present, ...edit }, present)) return unchanged(this.#adopt({ version, body }));
      const after = { version: version + 1, body: { ...body, ...edit } };
      await commit([
        statement(
          `UPDATE ${table.name} SET version = ?, body = ? WHERE id = 1`,
          after.version,
          JSON.stringify(after.body),
        ),
      ]);
      return this.#adopt(after);
    });
  }

  #adopt({ version, body }: Stored): Settings {
    const settings = { ...defaultSettings, ...body, version };
    // A slow refresh must not undo a later edit.
    if (version > this.current.version) this.current = settings;
    return settings;
  }
}
