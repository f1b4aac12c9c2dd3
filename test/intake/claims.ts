import { expect, vi } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';

const patience = { timeout: 40_000, interval: 100 };

export const until = (check) => vi.waitFor(check, patience);

/** When a machine stalls, a breaker opens and claims rightly go direct. A test of the queue then starts over. */
export const againIfDirect = {
  timeout: 120_000,
  retry: { count: 4, delay: 1500, condition: /went direct|is not working/ },
};

export async function notDirect(answering) {
  const answer = await answering;
  if (answer.status === 201) throw new Error('The claim went direct.');
  return answer;
}

export const ticketOf = (answering) => bodyOf(notDirect(answering), 202);

export const queuedSale = (shop, fields = {}) => shop.create(flashSale({ intake: 'queued', ...fields }));

/** Polls a ticket until it is held or refused. */
export const decided = (caller, ticket) =>
  until(async () => {
    const order = await caller.order(ticket);
    expect(order.state).not.toBe('queued');
    return order;
  });

/** Claims as a buyer's client should: again after a 503, and polling a ticket. Gives the order, or else the problem. */
export async function claimToTheEnd(caller, campaign, body = {}, headers = {}) {
  const answer = await until(async () => {
    const answer = await caller.claim(campaign, body, headers);
    expect(answer.status).not.toBe(503);
    return answer;
  });
  return answer.body.state === 'queued' ? decided(caller, answer.body) : answer.body;
}

/** Of what `claimToTheEnd` gives: the refusal's code, or else the order's state. */
export const endOf = ({ code, state }) => code ?? state;

/** Claims for one new buyer after another, until one gets a ticket. */
export const untilTicket = ({ buyer }, campaign) => until(() => bodyOf(buyer().claim(campaign), 202));
