import fc from 'fast-check';
import { expect } from 'vitest';
import { claimsIn, toMessage } from '../../src/admission/queued/message.js';
import { packEvents, unpackEvents } from '../../src/ledger/events/event-batches.js';
import type { Announcement, Batch } from '../../src/rules/batch.js';
import type { QueuedClaim } from '../../src/rules/claims/queued-claims.js';
import { damagedJson, fuzz, near, opaqueIds, outcomeOf } from './fuzzing.js';

const maybe = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 2 });
const asStored = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

const claims = fc.array(
  fc
    .record({
      buyerId: opaqueIds,
      request: fc.record(
        { sku: opaqueIds, quantity: fc.nat(9), metadata: fc.constant({ a: [null] }) },
        { requiredKeys: [] },
      ),
      idempotencyKey: fc.option(opaqueIds),
      quotedKey: maybe(opaqueIds),
      fingerprint: fc.option(opaqueIds),
      byShop: fc.boolean(),
      hasPass: fc.boolean(),
      inRollout: fc.boolean(),
      passAt: maybe(fc.nat()),
      identities: maybe(fc.record({ phone: opaqueIds })),
    })
    .map(
      (claim) =>
        ({
          ...claim,
          ticket: { id: 'ticket', campaignId: 'sale', buyerId: claim.buyerId, issuedAt: 7 },
        }) as QueuedClaim,
    ),
  { minLength: 1, maxLength: 3 },
);

fuzz("claims come back from the queue's message", 100, claims, (sent) => {
  expect(claimsIn(toMessage(sent))).toEqual(
    sent.map((claim) => ({ ...claim, mayBeBlocked: true, claimsEnabled: false, outOfTime: false })),
  );
});

const messages = [
  { version: 2, claims: [{ id: 'ticket', campaign: 'sale', buyer: 'ann', at: 7, request: {} }] },
  [['ticket', 'sale', 'ann', 7, {}, null, null, false, false, true]],
];
const damagedMessages = fc.oneof(
  near(fc.constantFrom(...messages.map((message) => JSON.stringify(message)))),
  fc
    .constantFrom(...messages)
    .chain(damagedJson)
    .map((message) => JSON.stringify(message) ?? ''),
);

fuzz('a damaged message is refused, or gives each ticket as it stands there', 500, damagedMessages, (body) => {
  const read = outcomeOf(() => claimsIn(body));
  if (read instanceof Error) return;
  const message = JSON.parse(body);
  const ids = Array.isArray(message) ? message.map(([id]) => id) : message.claims.map(({ id }) => id);
  expect(read.map(({ ticket }) => ticket.id)).toEqual(ids);
});

// Few ids and values, so that events are often stored as their differences from others.
const value = fc.constantFrom(undefined, null, 0, '', false, 'a', { deep: 1 }, [1]);
const data = fc.record(
  { id: fc.constantFrom('1', '2'), state: value, note: value, items: fc.constantFrom(null, [], Array(300).fill(0)) },
  { requiredKeys: [] },
);
const events = fc.array(fc.tuple(fc.constantFrom('order.held', 'order.paid', 'campaign.updated'), data), {
  maxLength: 12,
});

fuzz('events come back from their packed rows, each with an id of its own', 300, events, (announced) => {
  let ids = 0;
  const rows = packEvents({ now: 0, newId: () => `row${ids++}` } as Batch, announced as Announcement[]);
  const unpacked = asStored(rows).flatMap(unpackEvents);
  expect(unpacked.map(({ type, data }) => [type, data])).toStrictEqual(asStored(announced));
  expect(new Set(unpacked.map(({ id }) => id)).size).toBe(announced.length);
});
