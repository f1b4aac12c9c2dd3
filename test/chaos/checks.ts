/**
 * Holds what is stored to what the clients were told. The audit alone cannot do that: a commit that is lost whole, with
 * its order, its stock and its events, leaves the books in balance. `short-run.test.ts` forges evidence for the checks.
 */
import { groupBy } from '../../src/toolkit/group-by.js';
import { pluck, sumOf } from '../support/entries.js';
import { faultsOfDraw, faultsOfLine } from '../support/lines.js';
import { unitsIn } from './buy-up.js';
import { beforeErasure, erasedBuyersAreGone } from './erasure.js';
import type { Evidence } from './evidence.js';
import { isBrief } from './visits.js';

/** Gives a sentence for each thing that is wrong. */
type Check = (evidence: Evidence) => Iterable<string>;

const isWin = ({ state }) => state !== 'refused';
const byId = (rows) => new Map(rows.map((row) => [row.id, row]));
const sum = (rows, field: string) => sumOf(pluck(rows ?? [], field));

export const winsOf = ({ orders }) => [...byId(orders.filter(isWin)).values()];

/** Each row that an answer showed must be stored, in that state or a later one. */
function* unstored(answered, rows, fixed: string[]) {
  const stored = byId(rows);
  for (const told of answered) {
    const row = stored.get(told.id);
    const same = row?.version > told.version ? fixed : [...fixed, 'version', 'state'];
    if (same.some((field) => row?.[field] !== told[field])) {
      yield `A client was told ${JSON.stringify(told)}, but ${JSON.stringify(row) ?? 'nothing'} is stored`;
    }
  }
}

const answeredWinsExist = ({ record, orders }: Evidence) =>
  unstored(record.orders, orders, ['campaignId', 'buyerId', 'quantity', 'amount', 'teamId']);

function* answeredEntriesExist({ record, entries, orders }: Evidence) {
  yield* unstored(record.entries, entries, ['campaignId', 'buyerId', 'quantity']);
  const stored = byId(orders);
  for (const [buyerId, [entry, ...more]] of groupBy(entries, ({ buyerId }) => buyerId)) {
    if (more.length > 0) yield `${buyerId} has ${more.length + 1} entries for one key`;
    if (entry.state === 'won' && stored.get(entry.orderId)?.buyerId !== buyerId) yield `${entry.id} won no order`;
  }
}

function* linesAreFair({ record, entries, draws, feed }: Evidence) {
  const entriesOf = groupBy(entries, ({ campaignId }) => campaignId);
  const eventsOf = groupBy(feed, ({ data }) => data.campaignId ?? data.id);
  for (const [id, own] of entriesOf) yield* faultsOfLine(eventsOf.get(id), own);
  for (const draw of draws)
    yield* faultsOfDraw(record.seedHashes.get(draw.campaignId), draw, entriesOf.get(draw.campaignId) ?? []);
}

function* noWinIsDoubled({ record, orders, entries }: Evidence) {
  // A buyer may walk away from an entry, which then wins.
  const told = new Set([...pluck(record.orders, 'id'), ...pluck(entries, 'orderId')]);
  for (const [buyerId, wins] of groupBy(orders.filter(isWin), ({ buyerId }) => buyerId)) {
    if (wins.length > 1) yield `${buyerId} has ${wins.length} orders for one key`;
    // An attempt that was given up on may win after its repeat was refused.
    else if (!told.has(wins[0].id) && !record.claims.get(buyerId)?.inDoubt) yield `${buyerId} lost, and has an order`;
  }
}

function* noStockIsStranded({ record, orders, entries, afterBuyingUp }: Evidence) {
  const toldOf = groupBy(winsOf(record), ({ campaignId }) => campaignId);
  const storedOf = groupBy(orders, ({ campaignId }) => campaignId);
  for (const campaign of record.campaigns) {
    const { id, kind, total, items, teamSize = 0 } = campaign;
    const taken = storedOf.get(id)?.filter(({ state }) => state === 'held' || state === 'paid');
    const [given, whole] =
      kind === 'red_packet' ? [sum(toldOf.get(id), 'amount'), total] : [unitsIn(taken), items[0].stock + teamSize];
    // A draw and a sale that has ended take no claims, so they cannot be bought up.
    if (kind === 'draw' || isBrief(campaign)) {
      const fits = ({ campaignId, state, quantity }) =>
        campaignId === id && state === 'waiting' && given + quantity <= whole;
      if (given > whole || entries.some(fits)) yield `${id} gave out ${given} of ${whole}`;
      continue;
    }
    if (afterBuyingUp.get(id) !== 'sold_out') yield `Buying up ${id} ended in ${afterBuyingUp.get(id)}`;
    if (given !== whole) yield `${id} gave out ${given} of ${whole}`;
  }
}

function* phonesKeepToLimits({ record, orders }: Evidence) {
  const phoneOf = ({ buyerId }) => record.claims.get(buyerId)?.phone;
  for (const { id, perBuyerLimit } of record.campaigns.filter(({ limitBy }) => limitBy?.length)) {
    const paid = orders.filter(({ campaignId, state }) => campaignId === id && state === 'paid');
    for (const [phone, own] of groupBy(paid, phoneOf)) {
      if (unitsIn(own) > perBuyerLimit) yield `${phone} has ${unitsIn(own)} units of ${id}`;
    }
  }
}

function* answeredBlocksExist({ record, orders, blocks }: Evidence) {
  const [stored, blocked] = [byId(orders), new Set(pluck(blocks, 'buyerId'))];
  for (const { buyerId, cancelledOrderIds } of record.blocks) {
    if (!blocked.delete(buyerId)) yield `The block of ${buyerId} is not stored`;
    for (const id of cancelledOrderIds) if (stored.get(id)?.state !== 'cancelled') yield `${id} is not cancelled`;
  }
  for (const buyerId of blocked) yield `Nobody blocked ${buyerId}`;
}

function* paymentsAreAccountedFor({ record, orders, payments, refunds }: Evidence) {
  const stored = byId(orders);
  const paymentsOf = groupBy(payments, ({ orderId, reference }) => `${orderId} ${reference}`);
  const refundsOf = groupBy(refunds, ({ orderId, paymentReference }) => `${orderId} ${paymentReference}`);
  for (const { orderId, reference, amount, charged, outcome } of record.payments) {
    const name = `${orderId} ${reference}`;
    const [payment, ...repeats] = paymentsOf.get(name) ?? [];
    if (
      payment?.amount !== amount ||
      payment.charged !== charged ||
      payment.outcome !== outcome ||
      repeats.length > 0
    ) {
      yield `The payment ${name} is not stored once, as it was answered`;
    }
    const order = stored.get(orderId);
    const kept = order?.state === 'paid' && order.reference === reference ? order.charged - order.refundedAmount : 0;
    const returned = sum(refundsOf.get(name), 'amount');
    if (kept < 0 || kept + returned !== charged)
      yield `Of the payment ${name}, ${charged}, ${kept} was kept and ${returned} went back`;
    paymentsOf.delete(name);
    refundsOf.delete(name);
  }
  for (const name of [...paymentsOf.keys(), ...refundsOf.keys()]) yield `Nobody paid ${name}`;
}

/** Only the partial refunds of the load have a note. */
function* partialRefundsAreMadeOnce({ record, refunds }: Evidence) {
  yield* unstored(record.refunds, refunds, ['orderId', 'amount', 'quantity', 'note']);
  const told = byId(record.refunds);
  for (const { id, note } of refunds) if (note && !told.has(id)) yield `Nobody was told of the refund ${id}`;
}

function* everyEventArrived({ record, orders, entries, refunds, feed, laterFeed, arrived }: Evidence) {
  const changeOf = ({ type, data }) =>
    /^(wave|item)\./.test(type)
      ? `${type} of ${data.id} in ${data.campaignId}`
      : `${type} of ${data.id} at version ${data.version}`;
  const announced = new Set(feed.map(changeOf));
  const givenBack = groupBy(refunds, ({ orderId }) => orderId);
  /** Each change to a refund raises its order's version too, and the event is the refund's. */
  function lastMoveOf({ id, state, confirmedAt, version }): string {
    const type = `order.${state === 'paid' && confirmedAt ? 'confirmed' : state}`;
    const versions = Array.from({ length: sum(givenBack.get(id), 'version') + 1 }, (_, place) => version - place);
    const changes = versions.map((version) => changeOf({ type, data: { id, version } }));
    return changes.find((change) => announced.has(change)) ?? changes[0];
  }
  const due = new Set([
    ...record.campaigns.flatMap(({ id, version, waves = [] }) => [
      `campaign.created of ${id} at version ${version}`,
      ...waves.map((wave) => `wave.started of ${wave.id} in ${id}`),
    ]),
    ...refunds.flatMap(({ id, state, version }) => [
      `refund.due of ${id} at version 1`,
      `refund.${state} of ${id} at version ${version}`,
    ]),
    ...[...record.entries, ...entries].map((data) => changeOf({ type: `entry.${data.state}`, data })),
    ...[...record.orders, ...orders].map(lastMoveOf),
    ...announced,
  ]);
  const inFeed = byId(laterFeed);
  for (const [transport, events] of Object.entries(arrived)) {
    const heard = groupBy(events, changeOf);
    for (const change of due) if (!heard.has(change)) yield `${change} did not come by ${transport}`;
    for (const [change, copies] of heard) {
      if (copies.some(({ id }) => !inFeed.has(id))) yield `${change} came by ${transport}, and is not in the feed`;
      // A campaign or an item can sell out many times at one version.
      if (!/^(campaign|item)\./.test(change) && byId(copies).size > 1) yield `${change} came under several ids`;
    }
  }
}

export const checks = {
  'Every answered win exists': answeredWinsExist,
  'No retry won twice, and no loser won': noWinIsDoubled,
  'No stock is stranded or oversold': noStockIsStranded,
  'Every answered entry exists': answeredEntriesExist,
  'Nobody passed a line, and no unit idled': linesAreFair,
  'No phone is past its limit': phonesKeepToLimits,
  'Every answered block exists': answeredBlocksExist,
  'Each payment is accounted for': paymentsAreAccountedFor,
  'Each partial refund was made once': partialRefundsAreMadeOnce,
  'Every event arrived': everyEventArrived,
  'Every erased buyer is gone': erasedBuyersAreGone,
  'The audit is clean': ({ audit }) => audit.problems.map((problem) => JSON.stringify(problem)),
} satisfies Record<string, Check>;

/** The problems that each check finds, by its name. */
export function judge(evidence: Evidence): Record<string, string[]> {
  const named = beforeErasure(evidence);
  const problemsOf = (check: Check) => [...check(check === erasedBuyersAreGone ? evidence : named)];
  return Object.fromEntries(Object.entries(checks).map(([name, check]) => [name, problemsOf(check)]));
}

export const problemsIn = (byCheck: Record<string, string[]>): string[] => Object.values(byCheck).flat();
