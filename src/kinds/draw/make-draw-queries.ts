/**
 * Makes a draw, outside any lock. The ranking is a function of what is stored, so whoever takes over after a crash works out the
 * same one, and goes on from the places that have been given.
 */

import { createHash, hash } from 'node:crypto';
import type { Database } from '../../database/database.js';
import { only, selectText } from '../../database/table.js';
import { findRows } from '../../ledger/find-rows.js';
import type { GiveWay } from '../../ledger/giving-way.js';
import type { Ledger } from '../../ledger/ledger.js';
import { Refusal } from '../../protocol/problems.js';
import { pause } from '../../toolkit/pause.js';
import { entryRecords } from '../sale/entries/entry.js';
import { selectDrawn } from './draw-queries.js';
import { type Draw, drawOfCampaign, drawRecords } from './draw-record.js';
import { placeRanked, sealEntries } from './draw-steps.js';

const lookEveryMs = 200;
const drawsAtOnce = 20;
const rowsPerRead = 10_000;
const hashesPerTurn = 2000;
const entriesPerSlice = 1000;

/** In the order of the ids. There may be millions, so an entry is a number: its index in these. */
interface Entrants {
  ids: string[];
  skus: string[];
  entriesHash: string;
}

const idsAndSkus = only(entryRecords, 'id', 'sku');

async function readEntrants(database: Database, campaignId: string, giveWay: GiveWay): Promise<Entrants> {
  const [ids, skus]: [string[], string[]] = [[], []];
  const sameSku = new Map<string, string>();
  const digest = createHash('sha256');
  for (let isLast = false; !isLast; ) {
    const query = { campaignId, limit: rowsPerRead, after: ids.at(-1) };
    const rows = await database.query('read', selectDrawn(database.dialect, idsAndSkus, query));
    if (rows.length > 0) digest.update((ids.length > 0 ? '\n' : '') + rows.map(({ id }) => id).join('\n'));
    for (const { id, sku } of rows) {
      if (!sameSku.has(sku)) sameSku.set(sku, sku);
      ids.push(id);
      skus.push(sameSku.get(sku) as string);
    }
    isLast = rows.length <= rowsPerRead;
    await giveWay();
  }
  return { ids, skus, entriesHash: digest.digest('hex') };
}

/** The entries, the best first. It sorts by the first byte and then within each, so that no step holds the thread for long. */
async function rank(ids: string[], { seed, entriesHash, publicValue }: Draw, giveWay: GiveWay): Promise<number[]> {
  const hashOf = (entry: number): string => hash('sha256', `${seed}:${entriesHash}:${publicValue}:${ids[entry]}`);
  const leading = new Float64Array(ids.length);
  const byFirstByte = Array.from({ length: 256 }, (): number[] => []);
  for (let entry = 0; entry < ids.length; entry++) {
    const bits = Number.parseInt(hashOf(entry).slice(0, 12), 16);
    leading[entry] = bits;
    byFirstByte[Math.floor(bits / 2 ** 40)]?.push(entry);
    if (entry % hashesPerTurn === 0) await giveWay();
  }
  const compare = (one: number, other: number): number =>
    (leading[one] as number) - (leading[other] as number) || (hashOf(one) < hashOf(other) ? -1 : 1);
  const ranking: number[] = [];
  for (const entries of byFirstByte) {
    for (const entry of entries.sort(compare)) ranking.push(entry);
    if (entries.length > 100) await giveWay();
  }
  return ranking;
}

async function storeRanking(
  ledger: Ledger,
  draw: Draw,
  { ids, skus }: Entrants,
  stopping?: AbortSignal,
): Promise<void> {
  const giveWay = ledger.givingWay();
  const ranking = await rank(ids, draw, giveWay);
  const lines = new Map<string, { ranks: number[]; placed: number }>();
  for (const [at, entry] of ranking.entries()) {
    const sku = skus[entry] as string;
    if (!lines.get(sku)?.ranks.push(at + 1)) lines.set(sku, { ranks: [at + 1], placed: 0 });
  }
  // Every item's winners come first, from the line with the best rank. Those behind only wait, so their places can too.
  for (const isForWinners of [true, false]) {
    for (const [sku, line] of lines) {
      while (line.placed < line.ranks.length && !stopping?.aborted) {
        const entries = line.ranks
          .slice(line.placed, line.placed + entriesPerSlice)
          .map((rank) => ({ id: ids[ranking[rank - 1] as number] as string, rank }));
        const stored = await ledger.submit(placeRanked, draw.campaignId, {
          seed: draw.seed,
          sku,
          from: line.placed,
          entries,
        });
        if (stored instanceof Refusal) return;
        line.placed = stored.placed;
        await giveWay();
        if (isForWinners && !stored.wantsMore) break;
      }
    }
  }
}

/** Does as much of a draw as can be done now. Any number of processes may do so at once. */
export async function makeDraw(ledger: Ledger, campaignId: string, stopping?: AbortSignal): Promise<void> {
  const { database } = ledger;
  const [stored] = await database.query('read', findRows(database.dialect, drawOfCampaign, [[campaignId]]));
  if (!stored?.pending) return;
  const entrants = await readEntrants(database, campaignId, ledger.givingWay());
  const { ids, entriesHash } = entrants;
  const draw = await ledger.submit(sealEntries, campaignId, { seed: stored.seed, entries: ids.length, entriesHash });
  if (draw instanceof Refusal || draw.state !== 'drawing') return;
  if (draw.entriesHash !== entriesHash)
    throw new Error(`The entries of draw ${campaignId} are not those that it closed with`);
  await storeRanking(ledger, draw, entrants, stopping);
}

/** Makes each draw that falls due, until `stopping` aborts. They run side by side, so that a large one delays no other. */
export async function makeDraws(
  ledger: Ledger,
  onError: (error: unknown) => void,
  stopping: AbortSignal,
): Promise<void> {
  const underWay = new Map<string, Promise<unknown>>();
  const pending = selectText(`SELECT campaign_id FROM ${drawRecords.name} WHERE pending = 1 LIMIT ${drawsAtOnce}`);
  try {
    for (; !stopping.aborted; await pause(lookEveryMs, stopping)) {
      for (const id of await ledger.database.query('snapshot', pending)) {
        if (underWay.has(id)) continue;
        underWay.set(
          id,
          makeDraw(ledger, id, stopping)
            .catch(onError)
            .finally(() => underWay.delete(id)),
        );
      }
    }
  } finally {
    await Promise.all(underWay.values());
  }
}
