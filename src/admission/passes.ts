import { limits } from '../protocol/limits.js';
import type { Pass } from '../protocol/protection.js';
import { toTimestamp } from '../protocol/time.js';
import { type Signer, signatureLength } from '../toolkit/signer.js';

/** Stands for the buyer in a pass that is good only for a seat in one team. No id has a line break. */
export const joinerOf = (buyerId: string, teamId: string): string => `${buyerId}\n${teamId}`;

/** A pass is its end and a signature of that, the campaign and the buyer. Nothing is stored. */
export class Passes {
  constructor(readonly signer: Signer) {}

  issue(campaignId: string, buyerId: string, now: number): Pass {
    const expiresAt = now + limits.passSeconds * 1000;
    const end = expiresAt.toString(36);
    const signature = this.signer.sign(`${end}\n${campaignId}\n${buyerId}`);
    return { path: `/v1/campaigns/${campaignId}/claims/${end}${signature}`, expiresAt: toTimestamp(expiresAt) };
  }

  /** Gives nothing unless the pass is valid. */
  issuedAt(pass: string, campaignId: string, buyerId: string, now: number): number | undefined {
    const end = pass.slice(0, -signatureLength);
    // With a line break in it, the end could take in a part of what else was signed.
    const expiresAt = /^[0-9a-z]+$/.test(end) ? Number.parseInt(end, 36) : 0;
    const isValid =
      now < expiresAt && this.signer.verify(`${end}\n${campaignId}\n${buyerId}`, pass.slice(-signatureLength));
    return isValid ? expiresAt - limits.passSeconds * 1000 : undefined;
  }
}
