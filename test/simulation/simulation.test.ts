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
  redeem: ['done', 'busy', 'sold_out'],
  pay: ['paid', 'refund_due', 'replayed', 'amount_mismatch', 'wrong_state'],
  create: ['done', 'replayed', 'key_reused', 'already_exists', 'invalid_request'],
  edit: ['done', 'version_conflict', 'wrong_state'],
  changeStock: ['done', 'stock_in_use', 'key_reused'],
  ...Object.fromEntries(
    ['quote', 'bulk', 'conclude', 'cancel', 'refund', 'settle', 'complete', 'addItem', 'editItem', 'void'].map(
      (type) => [type, ['done']],
    ),
  ),
  event: eventTypes,
  'refund for': refund.shape.reason.options,
  'write batch': ['1', '2 to 9', '10 to 49', '50 or more'],
  'lock_free batch': ['1', '2 to 9', '10 to 49'],
};

async function play(...seeds: number[]): Promise<Map<string, number>> {
  const tally = new Tally();
  for (const seed of seeds) await simulate(seed, tally);
  return tally.counts;
}

test('the ledger agrees with the model, through every outcome, event and reason for a refund', {
  timeout,
}, async () => {
  const counts = await play(1, 2, 3);
  const wanted = Object.entries(outcomes).flatMap(([what, names]) => names.map((name) => `${what}: ${name}`));
  expect(wanted.filter((name) => !counts.has(name))).toEqual([]);
});

test('a seed takes the same course each time', { timeout }, async () => {
  expect(await play(4)).toEqual(await play(4));
});
