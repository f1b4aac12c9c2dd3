import { expect, vi } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';

/** Asks again while the answer is not final. A failure ends the wait. */
async function untilFinal(ask, isFinal) {
  const check = async () => {
    const answer = await ask();
    return isFinal(answer) && answer;
  };
  return vi.waitUntil(check, { timeout: 40_000, interval: 100 });
}

export const ticketOf = (answering) => bodyOf(answering, 202);

export const secondsToDecide = ({ createdAt, decideBy }) => (Date.parse(decideBy) - Date.parse(createdAt)) / 1000;

export const queuedSale = (shop, fields = {}) => shop.create(flashSale({ intake: 'queued', ...fields }));

/** Polls a ticket until it is held or refused. */
export const decided = (caller, ticket) =>
  untilFinal(
    () => caller.order(ticket),
    ({ state }) => state !== 'queued',
  );

const claimWhileBusy = (caller, ...claim) =>
  untilFinal(
    () => caller.claim(...claim),
    ({ outcome }) => outcome !== 'busy',
  );

const follow = (caller, { body }) => (body.state === 'queued' ? decided(caller, body) : body);

/** Claims as a buyer's client should: again if it is busy, and polling a ticket. Gives the order, or else the problem. */
export async function claimToTheEnd(caller, ...claim) {
  const answer = await claimWhileBusy(caller, ...claim);
  expect(answer.status, 'The claim went direct').not.toBe(201);
  return follow(caller, answer);
}

/** As `claimToTheEnd`, around an outage, when a claim may go direct. */
export const claimInOutage = async (caller, ...claim) => follow(caller, await claimWhileBusy(caller, ...claim));

/** Of what `claimToTheEnd` gives: the refusal's code, or else the order's state. */
export const endOf = ({ code, state }) => code ?? state;

/** Claims for one new buyer after another, until the process has gone over to its queue. Any refusal fails. */
export const untilTicket = ({ buyer }, campaign) =>
  ticketOf(
    untilFinal(
      () => claimWhileBusy(buyer(), campaign),
      ({ status }) => status !== 201,
    ),
  );
