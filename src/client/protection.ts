/** What a claim and an entry both go through: the captcha, the waiting room and the pass, under one key. */
import type { Pass, Standing } from '../protocol/protection.js';
import type { Calls, ClaimInput } from './operations.js';
import { newIdempotencyKey } from './prepare-request.js';
import { proveWork } from './proof-of-work.js';
import { NoAnswerError, type Refusal, type Result } from './result.js';
import type { WaitOptions } from './tickets.js';
import { pause, unlessAborted } from './waiting.js';

export type Progress = { step: 'proving' } | { step: 'waiting'; standing: Standing } | { step: 'queued'; id: string };

export interface BuyOptions extends WaitOptions {
  /** Keep it, and pass it again after a reload: the same key finds the same order or entry. */
  idempotencyKey?: string;
  /**
   * Shows the picture, a `data:` URL, and gives what the buyer types. `failures` counts the wrong answers so far. After
   * three, the result is `captcha_failed`.
   */
  solveImage?(image: string, failures: number): string | Promise<string>;
  onProgress?(progress: Progress): void;
}

const mostChallenges = 3;
const mostPasses = 3;

const noSolver: Refusal = {
  ok: false,
  code: 'captcha_failed',
  detail: 'This campaign has an image captcha, so the call needs the option `solveImage`.',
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

/** `send` is called with no pass first, as that is where an earlier success with the same key shows. */
export async function throughProtection<Data>(
  calls: Calls,
  id: string,
  claim: ClaimInput,
  options: BuyOptions,
  send: (pass?: string) => Promise<Result<Data>>,
): Promise<Result<Data>> {
  let sent = await send();
  for (let passes = 0; passes < mostPasses && !sent.ok && sent.code === 'pass_required'; passes++) {
    const pass = await getPass(calls, id, claim, options);
    if (!pass.ok) return pass;
    sent = await send(pass.data.path.split('/').pop());
  }
  return sent;
}

/** Whichever step is refused or goes unanswered, it is this key that makes starting over safe. */
export async function underOneKey<Data>(
  options: BuyOptions,
  work: (keyed: BuyOptions) => Promise<Result<Data>>,
): Promise<Result<Data>> {
  const { idempotencyKey = newIdempotencyKey() } = options;
  try {
    const result = await work({ ...options, idempotencyKey });
    return result.ok ? result : { ...result, idempotencyKey };
  } catch (error) {
    throw error instanceof NoAnswerError ? new NoAnswerError(error.message, idempotencyKey, { cause: error }) : error;
  }
}
