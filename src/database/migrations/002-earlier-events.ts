import { prepareUpdate } from '../bulk.js';
import type { Run } from '../database.js';
import type { Dialect } from '../dialect.js';
import { defineTable, select, typed } from '../table.js';
import type { Migration, Step } from './migration.js';

/** A campaign's view, or those of its fields that differ from an earlier event's. */
type Fields = { kind?: string; items?: object[] };

const ofItem = { imageUrl: null, perBuyerLimit: null, unreleased: 0 };
const ofSale = { limitBy: [], waves: [], wave: null, nextWave: null };
const ofKind: Record<string, object> = {
  flash_sale: ofSale,
  group_buy: { ...ofSale, minTeamSize: null, leaderDiscount: null, memberAudienceId: null },
};

const complete = (type: string, fields: Fields): Fields =>
  type.startsWith('campaign.')
    ? { ...fields, ...ofKind[fields.kind ?? ''], items: fields.items?.map((item) => ({ ...item, ...ofItem })) }
    : fields;

/** A row may list a thousand items. */
const rowsAtOnce = 50;

function rewrite<Json>(
  dialect: Dialect,
  name: string,
  column: string,
  where: string,
  change: (json: Json) => Json,
): Step {
  const table = defineTable(name, { id: 'key', [column]: typed<Json>('json') });
  const update = prepareUpdate(dialect, table, { by: ['id'], set: [column] });
  const inSlice = `WHERE id > ? AND id <= ? AND ${where} ORDER BY id`;
  async function fill(run: Run, after: string, last: string): Promise<void> {
    const [rows] = await run([select(table, `${inSlice} LIMIT ${rowsAtOnce}`, after, last)]);
    if (rows.length === 0) return;
    await run([update(rows.map((row) => ({ ...row, [column]: change(row[column] as Json) })))]);
    return fill(run, rows.at(-1)?.id as string, last);
  }
  return { doing: `completing the campaigns in ${name}`, fill, over: [name, 'id'] };
}

type Entry = [type: string, fields: Fields, ...placesBack: number[]];

/** Stored events gain the fields that a campaign has gained, so that every event fits the API's document. */
export const earlierEvents: Migration = {
  tables: () => [],
  steps: (dialect) => [
    rewrite<Entry[]>(dialect, 'onrush_event_batches', 'body', 'about_campaigns = 1', (body) =>
      body.map(([type, fields, ...rest]) => [type, complete(type, fields), ...rest]),
    ),
    rewrite<{ type: string; data: Fields }>(
      dialect,
      'onrush_deliveries',
      'event',
      "SUBSTR(event_type, 1, 9) = 'campaign.'",
      (event) => ({
        ...event,
        data: complete(event.type, event.data),
      }),
    ),
  ],
};
