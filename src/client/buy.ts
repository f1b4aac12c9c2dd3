import type { OrderView } from '../protocol/orders.js';
import type { Pass, Standing } from '../protocol/protection.js';
import type { Calls, ClaimInput } from './operations.js';
import { newIdempotencyKey } from './prepare-request.js';
import { proveWork } from './proof-of-work.js';
import { NoAnswerError, type Refusal, type Result } from './result.js';
import { type WaitOptions, waitForTicket } from './tickets.js';
import { pause, unlessAborted } from './waiting.js';

export type Progress = { step: 'proving' } | { step: 'waiting'; standing: Standing } | { step: 'queued'; id: string };

export interface BuyOptions extends WaitOptions {
  /** Keep it, and pass it again after a reload: the same key finds the same order. */
  idempotencyKey?: string;
  /** Shows the picture, a `data:` URL, and gives what the buyer types. `failures` counts the wrong answers so far. */
  solveImage?(image: string, failures: number): string | Promise<string>;
  onProgress?(progress: Progress): void;
}

const mostChallenges = 3;
const mostPasses = 3;

const noSolver: Refusal = {
  ok: false,
  code: 'captcha_failed',
  detail: 'This campaign has an image captcha, so `buy` needs the option `solveImage`.',
};

async function getPass(calls: Calls, id: string, claim: ClaimInput, options: BuyOptions): Promise<Result<Pass>> {
  const { signal, timeoutMs, retries, solveImage, onProgress } = options;
  const { buyerId, identities, teamId } = claim;
  const ask = (solution?: { challengeId: string; answer: string }) =>
    calls.createPass(id, { buyerId, identities, teamId, ...solution }, { signal, timeoutMs, retries });

  async function askWithSolution(failures: number): Promise<Result<Pass | Standing>> {
    const posed = await calls.createChallenge(id, { buyerId }, { signal, timeoutMs, retries });
    if (!posed.ok) return posed;
    const { data: challenge } = posed;
    const { challengeId } = challenge;
    if (challenge.type === 'pow') {
      onProgress?.({ step: 'proving' });
      return ask({ challengeId, answer: await proveWork(challengeId, challenge.bits, signal) });
    }
    if (!solveImage) return noSolver;
    const answer = await unlessAborted(Promise.resolve(solveImage(challenge.image, failures)), signal);
    return ask({ challengeId, answer });
  }

  for (;;) {
    // Asked with no solution first: a buyer who is in the line, or who cannot win, is spared the captcha.
    let asked = await ask();
    for (let failures = 0; failures < mostChallenges && asked !== noSolver; failures++) {
      if (asked.ok || asked.code !== 'captcha_failed') break;
      asked = await askWithSolution(failures);
    }
    if (!asked.ok) return asked;
    if ('path' in asked.data) return { ok: true, data: asked.data };
    onProgress?.({ step: 'waiting', standing: asked.data });
    await pause(asked.data.retryAfterSeconds * 1000 + Math.random() * 500, signal);
  }
}

async function claimToTheEnd(calls: Calls, id: string, claim: ClaimInput, options: BuyOptions) {
  const { signal, timeoutMs, retries } = options;
  // The plain path comes first, as it is where an earlier win with this key shows.
  let claimed = await calls.claim(id, claim, options);
  for (let passes = 0; passes < mostPasses && !claimed.ok && claimed.code === 'pass_required'; passes++) {
    const pass = await getPass(calls, id, claim, options);
    if (!pass.ok) return pass;
    claimed = await calls.claimWithPass(id, pass.data.path.split('/').pop() as string, claim, options);
  }
  if (!claimed.ok) return claimed;
  if (claimed.data.state === 'queued') options.onProgress?.({ step: 'queued', id: claimed.data.id });
  const decided = await waitForTicket(calls, claimed.data, options);
  const wonId = !decided.ok && decided.code === 'already_exists' && decided.orderIds?.[0];
  // An earlier try with the same key has won while the ticket waited.
  return wonId ? (calls.getOrder(wonId, { signal, timeoutMs, retries }) as Promise<Result<OrderView>>) : decided;
}

export async function buy(
  calls: Calls,
  campaignId: string,
  claim: ClaimInput = {},
  options: BuyOptions = {},
): Promise<Result<OrderView>> {
  const { idempotencyKey = newIdempotencyKey() } = options;
  try {
    const result = await claimToTheEnd(calls, campaignId, claim, { ...options, idempotencyKey });
    return result.ok ? result : { ...result, idempotencyKey };
  } catch (error) {
    // Whichever step went unanswered, it is the claim's key that makes starting over safe.
    throw error instanceof NoAnswerError ? new NoAnswerError(error.message, idempotencyKey, { cause: error }) : error;
  }
}
