import { setTimeout as sleep } from 'node:timers/promises';
import { backOffMs } from '../client/waiting.js';
import type { CampaignView } from '../protocol/campaigns.js';
import type { Call, Connections, Reply } from './connections.js';
import { identitiesOf, type MadeUpBuyer } from './made-up-buyers.js';
import { countBuyer, recordTime, type Tally } from './tally.js';

/** What all the buyers of a thread share. */
export interface Stage {
  copy: CampaignView;
  connections: Connections;
  tally: Tally;
  nextBuyer(): MadeUpBuyer;
}

/** The fields that a buyer reads, of an order, a ticket, a pass or a problem. */
interface Answer {
  code?: string;
  id?: string;
  state?: string;
  teamId?: string | null;
  path?: string;
}

const mostRetries = 4;
const retryAfterMs = 1000;
const longestPollGapMs = 2000;

const mayPass = new Set([0, 408, 502, 503, 504]);

function answerOf({ status, text }: Reply): Answer {
  if (status === 0) return { code: 'no_answer' };
  try {
    const answer = JSON.parse(text);
    if (typeof (status < 300 ? (answer.id ?? answer.path) : answer.code) === 'string') return answer;
  } catch {
    // A gateway's page, which its status names.
  }
  return { code: `http_${status}` };
}

async function ask({ connections, tally, copy }: Stage, call: Call, isClaim = false): Promise<Answer> {
  for (let retries = 0; ; retries++) {
    const reply = await connections.send(call);
    if (reply.status === 401 && !copy.shopOnly)
      throw new Error("The server refused the buyers' tokens. ONRUSH_BUYER_SECRET must be the server's own.");
    if (isClaim && reply.status !== 0) recordTime(tally.claims, reply.elapsedMs);
    if (retries === mostRetries || !mayPass.has(reply.status)) return answerOf(reply);
    tally.retries++;
    await sleep(retryAfterMs + backOffMs(retries, retryAfterMs));
  }
}

/** The server decides every ticket within its time, so the wait has an end. */
async function awaitTicket(stage: Stage, ticket: Answer, authorization: string): Promise<Answer> {
  const issuedAtMs = performance.now();
  const call: Call = { method: 'GET', path: `/v1/orders/${ticket.id}`, headers: ['authorization', authorization] };
  let answer = ticket;
  for (let reads = 0; answer.state === 'queued'; reads++) {
    await sleep(backOffMs(reads, longestPollGapMs));
    answer = await ask(stage, call);
  }
  if (answer.state) recordTime(stage.tally.tickets, performance.now() - issuedAtMs);
  return answer;
}

/** One new buyer's try for one unit, step by step as `onrush/client` buys. Gives the team of the seat won, if any. */
export async function actBuyer(stage: Stage, sku?: string, teamId?: string): Promise<string | undefined> {
  const { copy, tally } = stage;
  const { id, token } = stage.nextBuyer();
  const authorization = `Bearer ${token}`;
  const headers = ['authorization', authorization, 'content-type', 'application/json', 'idempotency-key', id];
  const post = (path: string, body: object): Call => ({ method: 'POST', path, headers, body: JSON.stringify(body) });

  let answer: Answer = { path: `/v1/campaigns/${copy.id}/claims` };
  if (copy.protection?.pass && !copy.shopOnly)
    answer = await ask(stage, post(`/v1/campaigns/${copy.id}/passes`, { teamId }));
  if (answer.path)
    answer = await ask(
      stage,
      post(answer.path, { sku, teamId, ...(copy.shopOnly && { buyerId: id, identities: identitiesOf(copy, id) }) }),
      true,
    );
  if (answer.state === 'queued') answer = await awaitTicket(stage, answer, authorization);
  countBuyer(tally, answer.code);
  return answer.teamId ?? undefined;
}
