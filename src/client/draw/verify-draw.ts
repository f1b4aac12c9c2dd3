/** Repeats a draw from what the server shows to anyone. It shares no code with the server's own ranking. */
import type { DrawView } from '../../protocol/entries.js';
import type { Calls } from '../operations.js';
import { eachPage, type Page } from '../paging.js';
import { RefusalError, type Result, unwrap } from '../result.js';
import type { WaitOptions } from '../tickets.js';
import { Ranker } from './ranker.js';
import { hexOf, Sha256 } from './sha256.js';

export interface VerifyOptions extends WaitOptions {
  /** It must be among those drawn, and have the `rank` that its buyer was told. */
  entry?: { id: string; rank?: number | null };
  /** As they were shown before the draw. Without them, the server is only compared with what it says now. */
  noted?: Partial<Record<'seedHash' | 'entriesHash', string | null>>;
  /** From 0 to 1. */
  onProgress?(share: number): void;
}

export interface DrawFault {
  check: 'noted' | 'seed' | 'public_value' | 'entries' | 'order' | 'own_entry';
  detail: string;
}

export type DrawCheck = { draw: DrawView } & (
  | { verdict: 'not_drawn' }
  | { verdict: 'failed'; fault: DrawFault }
  /** `rank` is that of the option `entry`. */
  | { verdict: 'passed'; lines: CheckedLine[]; rank?: number }
);

/** How many entered and won, for one item. */
interface CheckedLine {
  sku: string;
  entries: number;
  won: number;
}

interface Checking {
  calls: Calls;
  id: string;
  draw: DrawView;
  wait: WaitOptions;
  /** Each entry is gone through three times: read, ranked and compared. */
  tell(round: 0 | 1 | 2, entriesDone: number): void;
}

class Mismatch extends Error {
  constructor(
    readonly check: DrawFault['check'],
    detail: string,
  ) {
    super(detail);
  }
}

const isText = (value: unknown): boolean => typeof value === 'string';

const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null;

/** The server is not trusted for the form of its answers either. Empty pages could go on for ever. */
async function* pagesOf<Entry>(
  check: DrawFault['check'],
  isEntry: (entry: unknown) => boolean,
  read: (after: string | undefined) => Promise<Result<Page<Entry>>>,
): AsyncGenerator<Entry[]> {
  async function readChecked(after: string | undefined) {
    const result = await read(after);
    const { data, next } = unwrap(result) ?? {};
    if (Array.isArray(data) && data.every(isEntry) && (next === null || data.length > 0)) return result;
    throw new Mismatch(check, 'A page of the list is malformed.');
  }
  for await (const page of eachPage(readChecked)) yield unwrap(page).data;
}

function checkInputs(draw: DrawView, noted: VerifyOptions['noted']): void {
  if (!Array.isArray(draw.skus) || !Number.isInteger(draw.entries))
    throw new Mismatch('entries', 'The draw does not say which lines and how many entries it has.');
  for (const name of ['seedHash', 'entriesHash'] as const)
    if (noted?.[name] && noted[name] !== draw[name])
      throw new Mismatch('noted', `The ${name} is not the one that was noted before the draw.`);
  if (typeof draw.seed !== 'string' || hexOf(new Sha256().digest(draw.seed)) !== draw.seedHash)
    throw new Mismatch('seed', 'The SHA-256 of the seed is not the seedHash.');
  // A value that no source stands behind could be tried again and again, until the result suits.
  if (Boolean(draw.publicValue) !== Boolean(draw.publicSource))
    throw new Mismatch('public_value', 'A draw must have a publicValue if it has a publicSource, and none otherwise.');
}

async function rankEntries({ calls, id, draw, wait, tell }: Checking): Promise<string[]> {
  const [list, ranker] = [new Sha256(), new Ranker(draw)];
  let [count, last] = [0, ''];
  for await (const ids of pagesOf('entries', isText, (after) => calls.listDrawEntries(id, { after }, wait))) {
    if (ids.length > 0) list.add((count > 0 ? '\n' : '') + ids.join('\n'));
    for (const entryId of ids) {
      // With a line break in it, one id would hash like two.
      if (entryId <= last || entryId.includes('\n'))
        throw new Mismatch('entries', `The id ${entryId} is repeated, out of order or malformed.`);
      ranker.add(entryId);
      last = entryId;
    }
    count += ids.length;
    if (count > draw.entries) break;
    tell(0, count);
  }
  if (count !== draw.entries) throw new Mismatch('entries', `The list does not have the draw's ${draw.entries} ids.`);
  if (hexOf(list.digest()) !== draw.entriesHash)
    throw new Mismatch('entries', 'The SHA-256 of the ids is not the entriesHash.');
  return ranker.rank((ranked) => tell(1, ranked));
}

/** Each entry must be in one line, with its own rank, and behind all who have a better one. */
async function compareLines({ calls, id, draw, wait, tell }: Checking, ranked: string[]): Promise<CheckedLine[]> {
  const isSeen = new Uint8Array(ranked.length);
  const lines = draw.skus.map((sku) => ({ sku, entries: 0, won: 0 }));
  let compared = 0;
  for (const line of lines) {
    let last = 0;
    const read = (after: string | undefined) => calls.listDrawRanking(id, { sku: line.sku, after }, wait);
    for await (const entries of pagesOf('order', isObject, read)) {
      for (const { id: entryId, rank, state } of entries) {
        if (typeof rank !== 'number' || !entryId || ranked[rank - 1] !== entryId)
          throw wrongRank('order', ranked, entryId, rank);
        if (rank <= last || isSeen[rank - 1])
          throw new Mismatch('order', `The entry ${entryId} is out of place in the line for ${line.sku}.`);
        isSeen[rank - 1] = 1;
        last = rank;
        line.entries++;
        if (state === 'won') line.won++;
      }
      tell(2, compared + line.entries);
    }
    compared += line.entries;
  }
  const missing = isSeen.indexOf(0);
  if (missing >= 0) throw new Mismatch('order', `The entry ${ranked[missing]} is in no line.`);
  return lines;
}

function wrongRank(check: DrawFault['check'], ranked: string[], entryId: string, told: unknown): Mismatch {
  const rank = ranked.indexOf(entryId) + 1;
  const fault = rank ? `was given rank ${told}, but the draw gives it ${rank}` : 'is not among those drawn';
  return new Mismatch(check, `The entry ${entryId} ${fault}.`);
}

function rankOf({ id, rank: told }: NonNullable<VerifyOptions['entry']>, ranked: string[]): number {
  const rank = ranked.indexOf(id) + 1;
  if (rank === 0 || rank !== (told ?? rank)) throw wrongRank('own_entry', ranked, id, told);
  return rank;
}

/**
 * Repeats a draw from its public data. It works in short steps, so a page stays responsive, and it needs no Web Crypto.
 *
 * A draw that fails its check is a success with the verdict `failed`. After `not_drawn`, try again later. A refusal
 * means that the draw could not be read, and says nothing about its honesty.
 */
export async function verifyDraw(calls: Calls, id: string, options: VerifyOptions = {}): Promise<Result<DrawCheck>> {
  const { entry, noted, onProgress, ...wait } = options;
  const read = await calls.getDraw(id, wait);
  if (!read.ok) return read;
  const { data: draw } = read;
  if (!isObject(draw)) return { ok: false, code: 'unavailable', detail: 'The answer is no draw.' };
  if (draw.state !== 'drawn') return { ok: true, data: { draw, verdict: 'not_drawn' } };
  const tell: Checking['tell'] = (round, entriesDone) => {
    wait.signal?.throwIfAborted();
    onProgress?.((round + (entriesDone / draw.entries || 0)) / 3);
  };
  const checking = { calls, id, draw, wait, tell };
  try {
    checkInputs(draw, noted);
    const ranked = await rankEntries(checking);
    const rank = entry && rankOf(entry, ranked);
    return { ok: true, data: { draw, verdict: 'passed', lines: await compareLines(checking, ranked), rank } };
  } catch (error) {
    if (error instanceof RefusalError) return error.refusal;
    if (!(error instanceof Mismatch)) throw error;
    return { ok: true, data: { draw, verdict: 'failed', fault: { check: error.check, detail: error.message } } };
  }
}
