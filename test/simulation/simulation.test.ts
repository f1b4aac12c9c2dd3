import { expect, test } from 'vitest';
import { eventTypes } from '../../src/protocol/events.js';
import { refund } from '../../src/protocol/money.js';
import { simulate } from './simulate.js';
import { Tally } from './tally.js';

const timeout = 600_000;

const outcomes = {
  claim: [
    ...['done', 'replayed', 'key_reused', 'limit_reached', 'too_many_holds', 'price_changed', 'not_found'],
    ...['forbidden', 'not_eligible', 'pass_required', 'paused', 'not_started', 'ended'],
    ...['sold_out', 'too_few_left', 'team_full', 'team_closed', 'invalid_request'],
  ],
  enter: ['done', 'replayed', 'key_reused', 'limit_reached', 'not_eligible', 'wrong_state', 'ended'],
  withdraw: ['done', 'wrong_state'],
  publicValue: ['done', 'wrong_state'],
  refund: ['done', 'refund_too_large', 'key_reused', 'wrong_state'],
  redeem: ['done', 'busy', 'sold_out'],
  pay: ['paid', 'refund_due', 'replayed', 'amount_mismatch', 'wrong_state'],
  create: ['done', 'replayed', 'key_reused', 'already_exists', 'invalid_request'],
  edit: ['done', 'version_conflict', 'wrong_state', 'invalid_request'],
  quote: ['done', 'not_found'],
  settle: ['done', 'wrong_state'],
  complete: ['done', 'wrong_state'],
  changeStock: ['done', 'stock_in_use', 'key_reused'],
  delete: ['done', 'wrong_state', 'version_conflict'],
  deleteItem: ['done', 'wrong_state'],
  form: ['done', 'wrong_state'],
  erase: ['done', 'wrong_state'],
  corner: [
    ...['an edit of a draft', 'a draft that is published', 'a deletion with orders', 'an id that is used again'],
    ...['an edit of the waves', 'a win in a wave', 'a seat in a wave that has closed'],
    ...['a win among many items', 'a win among many waves', 'a total that is adjusted', 'a blocked buyer'],
    ...['campaign', 'item', 'wave'].flatMap((of) => [`the ${of}'s limit, by buyer`, `the ${of}'s limit, by identity`]),
    ...[
      'one seat, by identity',
      'units that are kept for seats',
      'a team that forms short',
      'a joiner who is no member',
    ],
    ...['a free win', 'a refund of the rest', 'a part of what is left', 'a draw with a public value'],
    ...['a win from a waiting list', 'a win in a draw', 'a win behind an entry that wants too many'],
    ...['an entry that wins at once', 'an entry that a wave puts off', 'one entry, by identity'],
    ...['an entry that is lost with limit_reached', 'an entry that is lost with not_eligible'],
    ...['orders', 'entries', 'refunds', 'teams', 'packets'].map((what) => `an erasure of ${what}`),
    ...['the message of an erased ticket', "an erased ticket's old id"],
    ...['a claim that would pass the line', 'late money that would pass the line'],
  ],
  ...Object.fromEntries(
    ['bulk', 'conclude', 'cancel', 'addItem', 'editItem', 'editItems', 'setStock', 'void'].map((type) => [
      type,
      ['done'],
    ]),
  ),
  event: eventTypes,
  'refund for': refund.shape.reason.options,
  'write batch': ['1', '2 to 9', '10 to 49', '50 or more'],
  'lock_free batch': ['1', '2 to 9', '10 to 49'],
};

async function play(seed: number, commands?: number): Promise<Map<string, number>> {
  const tally = new Tally();
  await simulate(seed, tally, commands);
  return tally.counts;
}

test('the ledger agrees with the model in every outcome', { timeout }, async () => {
  let unmet = Object.entries(outcomes).flatMap(([what, names]) => names.map((name) => `${what}: ${name}`));
  // Any change to the traffic or to the batches sends each seed another way, so two may miss a corner.
  for (let seed = 3; seed <= 4 || (seed <= 8 && unmet.length > 0); seed++) {
    const counts = await play(seed);
    unmet = unmet.filter((name) => !counts.has(name));
  }
  expect(unmet).toEqual([]);
});

test('a seed repeats its course', { timeout }, async () => {
  expect(await play(3, 1000)).toEqual(await play(3, 1000));
});
