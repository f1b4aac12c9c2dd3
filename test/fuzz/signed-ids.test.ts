import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Challenges } from '../../src/admission/captcha/challenges.js';
import { joinerOf, Passes } from '../../src/admission/passes.js';
import { migrate } from '../../src/database/migrate.js';
import { Tickets } from '../../src/ledger/tickets.js';
import { orderId } from '../../src/protocol/values.js';
import { Signer } from '../../src/toolkit/signer.js';
import { SimulatedDatabase } from '../simulation/system/simulated-database.js';
import { fuzz, fuzzGrowth, mutated, opaqueIds } from './fuzzing.js';

const now = Date.UTC(2030, 0);
const signer = new Signer('secret');
const [tickets, passes] = [new Tickets(signer), new Passes(signer)];
const holders = fc.tuple(fc.stringMatching(/^[\w-]{1,64}$/), opaqueIds);
const changed = (text: string) => mutated(fc.constant(text)).filter((other) => other !== text);
const passOf = (campaignId: string, buyerId: string) =>
  passes.issue(campaignId, buyerId, now).path.split('/').at(-1) as string;

const ticket = tickets.issue('sale', '李雷', now)?.id as string;
const pass = passOf('sale', 'ann');

fuzz('a ticket and a pass say whose they are', 200, holders, ([campaignId, buyerId]) => {
  const issued = tickets.issue(campaignId, buyerId, now);
  if (issued) expect(tickets.read(orderId.parse(issued.id))).toEqual(issued);
  else expect(Buffer.byteLength(campaignId + buyerId)).toBeGreaterThan(128);
  const own = passOf(campaignId, buyerId);
  expect(passes.issuedAt(own, campaignId, buyerId, now)).toBe(now);
  expect(passes.issuedAt(own, campaignId, `${buyerId} `, now)).toBeUndefined();
});

fuzz('no changed ticket is taken', 500, changed(ticket), (id) => expect(tickets.read(id)).toBeUndefined());

fuzz('no changed pass is taken', 500, changed(pass), (text) =>
  expect(passes.issuedAt(text, 'sale', 'ann', now)).toBeUndefined(),
);

test('a pass cannot take in a part of what was signed, and so be read as that of others', () => {
  const joiners = passOf('sale', joinerOf('ann', 'team'));
  const shifted = `${joiners.slice(0, -16)}\nsale${joiners.slice(-16)}`;
  expect(passes.issuedAt(shifted, 'ann', 'team', now)).toBeUndefined();
});

fuzzGrowth('a ticket or a pass', 30, fc.constantFrom(ticket, pass), [], (text) => [
  tickets.read(text),
  passes.issuedAt(text, 'sale', 'ann', now),
]);

const database = new SimulatedDatabase(now);
beforeAll(() => migrate(database));
afterAll(() => database.close());
const challenges = new Challenges(database, signer);
const whom = { captcha: 'pow', campaignId: 'sale', buyerId: 'ann' } as const;
const { challengeId } = await challenges.pose(whom);
const faultOf = async (id: string) => (await challenges.check(whom, { challengeId: id, answer: 'none' }))?.detail;

fuzz('no changed challenge is taken', 500, changed(challengeId), async (id) =>
  expect(await faultOf(id)).toMatch(/no challenge of this buyer/),
);

test('and none has spent the real one', async () => {
  expect(await faultOf(challengeId)).not.toMatch(/no challenge|already/);
  expect(await faultOf(challengeId)).toMatch(/already/);
});
