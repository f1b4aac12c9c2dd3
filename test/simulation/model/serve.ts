import assert from 'node:assert/strict';
import type { Attempt } from '../command.js';
import { grant } from './claims.js';
import { againstBuyer } from './judge-claim.js';
import { isPutOff, isServed, lineOf, lose, moveEntry } from './line.js';
import { type Campaign, countUnits, type Entry, type Item } from './records.js';
import { presentWave } from './waves.js';

/** What was true only of the request, such as its pass, is not asked again. */
function attemptOf({ buyerId, identities, sku, quantity, channel, metadata }: Entry): Attempt {
  const facts = { key: null, byShop: true, hasPass: true, claimsEnabled: true, inRollout: true };
  return { ...facts, buyerId, identities, request: { sku, quantity, channel, metadata } };
}

export function win(campaign: Campaign, entry: Entry): void {
  const { settings, world } = campaign;
  entry.orderId = world.orderWonBy(entry.id);
  assert(entry.orderId, `It is the turn of the entry ${entry.id} in ${campaign.id}, and the ledger has not served it`);
  const payWithinSeconds = settings.offerWithinSeconds ?? settings.payWithinSeconds;
  grant(campaign, attemptOf(entry), { id: entry.orderId, payWithinSeconds });
  moveEntry(campaign, entry, 'won');
}

function serveLine(campaign: Campaign, item: Item): void {
  const { world } = campaign;
  let hasSkipped = false;
  for (const entry of lineOf(campaign, item.sku)) {
    if (entry.quantity > countUnits(campaign, item).available) {
      hasSkipped = true;
      continue;
    }
    if (isPutOff(campaign, entry)) {
      // The promise, which takes nothing from the rules of when an entry is judged again.
      assert(
        againstBuyer(campaign, attemptOf(entry)).length > 0,
        `A unit of ${campaign.id} idles, which ${entry.id} could take`,
      );
      continue;
    }
    const lasting = againstBuyer({ ...campaign, waves: [] }, attemptOf(entry));
    if (lasting.length > 0) {
      world.note(`an entry that is lost with ${lasting[0]?.code}`);
      lose(campaign, entry, lasting);
    } else if (againstBuyer(campaign, attemptOf(entry)).length > 0) {
      world.note('an entry that a wave puts off');
      entry.putOffIn = presentWave(campaign)?.id;
    } else {
      world.note(campaign.draw ? 'a win in a draw' : 'a win from a waiting list');
      if (hasSkipped) world.note('a win behind an entry that wants too many');
      win(campaign, entry);
    }
  }
}

/** The order of the lines shows only if one identity waits in two, as after an edit of `limitBy`. */
function itemsInTurn({ items, entries }: Campaign, isJustDrawn: boolean): Item[] {
  const bestRankOf = (item: Item): number =>
    Math.min(entries.length, ...entries.flatMap(({ sku, rank }) => (sku === item.sku && rank ? rank : [])));
  return isJustDrawn ? items.toSorted((one, other) => bestRankOf(one) - bestRankOf(other)) : items;
}

export function serveLines(campaign: Campaign, isJustDrawn: boolean): void {
  if (!campaign.world.servesLines) return;
  for (const item of itemsInTurn(campaign, isJustDrawn)) if (isServed(campaign, item)) serveLine(campaign, item);
}
