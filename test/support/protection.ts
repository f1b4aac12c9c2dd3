import { hash } from 'node:crypto';
import { bodyOf } from './client.js';

export const withRoom = (admitPerSecond: number, fields = {}) => ({
  protection: { waitingRoom: { admitPerSecond }, ...fields },
});

export const askPass = (caller, { id }, body = {}) => caller.post(`/v1/campaigns/${id}/passes`, body);

export const passOf = (caller, campaign, body = {}) => bodyOf(askPass(caller, campaign, body), 201);

export const standingOf = (caller, campaign, body = {}) => bodyOf(askPass(caller, campaign, body), 202);

export const challengeOf = (caller, { id }) => bodyOf(caller.post(`/v1/campaigns/${id}/challenges`), 201);

/** The order of a buyer who needs nothing but to ask for a pass. */
export const winWithPass = async (buyer, campaign, headers = {}) =>
  bodyOf(buyer.post((await passOf(buyer, campaign)).path, {}, headers), 201);

/** The body that answers a proof of work, rightly or not. */
export function answerWork({ challengeId, bits }, rightly = true) {
  for (let answer = 0; ; answer++) {
    const solves = hash('sha256', `${challengeId}:${answer}`).startsWith('0'.repeat(bits / 4));
    if (solves === rightly) return { challengeId, answer };
  }
}
