import type { Database } from '../../database/database.js';
import { newId, timeOfId } from '../../database/sortable-ids.js';
import { limits } from '../../protocol/limits.js';
import { Refusal } from '../../protocol/problems.js';
import type { Captcha, Challenge, PassRequest } from '../../protocol/protection.js';
import { toTimestamp } from '../../protocol/time.js';
import { type Signer, signatureLength } from '../../toolkit/signer.js';
import { puzzles } from './puzzles.js';
import { SpentChallenges } from './spent-challenges.js';

export interface Challenged {
  captcha: Captcha;
  campaignId: string;
  buyerId: string;
}

const lifetimeMs = limits.challengeSeconds * 1000;

const failed = (why: string): Refusal => new Refusal('captcha_failed', `${why} Ask for a new challenge.`);
const unanswered = failed('This campaign needs a challengeId and its answer.');
const foreign = failed('That is no challenge of this buyer and campaign.');
const expired = failed('The challenge has expired.');
const spent = failed('The challenge has been answered already.');
const wrong = failed('The answer is wrong.');

const signedText = (nonce: string, { captcha, campaignId, buyerId }: Challenged): string =>
  `${nonce}\n${captcha}\n${campaignId}\n${buyerId}`;

/** A challenge is a signed id, from which its puzzle follows. Nothing is stored until it is answered. */
export class Challenges {
  readonly #spent: SpentChallenges;

  constructor(
    readonly database: Database,
    readonly signer: Signer,
  ) {
    this.#spent = new SpentChallenges(database);
  }

  async pose(whom: Challenged): Promise<Challenge> {
    const now = this.database.now();
    const nonce = newId(now);
    const puzzle = await puzzles[whom.captcha].pose(this.#secretOf(nonce));
    const challengeId = nonce + this.signer.sign(signedText(nonce, whom));
    return { challengeId, type: whom.captcha, ...puzzle, expiresAt: toTimestamp(now + lifetimeMs) } as Challenge;
  }

  /** The first answer spends the challenge, right or wrong. */
  async check(whom: Challenged, { challengeId, answer }: PassRequest): Promise<Refusal | undefined> {
    if (challengeId == null || answer == null) return unanswered;
    const nonce = challengeId.slice(0, -signatureLength);
    if (!this.signer.verify(signedText(nonce, whom), challengeId.slice(-signatureLength))) return foreign;
    if (this.database.now() >= timeOfId(nonce) + lifetimeMs) return expired;
    if (!(await this.#spent.spend(nonce))) return spent;
    return puzzles[whom.captcha].isSolved(answer, this.#secretOf(nonce), challengeId) ? undefined : wrong;
  }

  forgetExpired(stopping: AbortSignal): Promise<void> {
    return this.#spent.forgetBefore(this.database.now() - 2 * lifetimeMs, stopping);
  }

  #secretOf(nonce: string): string {
    return this.signer.sign(`secret of ${nonce}`);
  }
}
