import { hash } from 'node:crypto';
import type { Blocks } from '../buyers/blocks.js';
import type { ClaimRequest } from '../protocol/claims.js';
import { limits } from '../protocol/limits.js';
import { toBuyerId } from '../protocol/values.js';
import type { Claim } from '../rules/claims/claim.js';
import type { LiveSettings } from '../settings/live-settings.js';
import { fingerprint } from '../toolkit/fingerprint.js';
import type { Signer } from '../toolkit/signer.js';

/** Each buyer has a fixed place from 0 to 99, so raising the percentage only ever lets more in. */
function isInRollout(buyerId: string, percent: number): boolean {
  return percent === 100 || Number.parseInt(hash('sha256', buyerId).slice(0, 8), 16) % 100 < percent;
}

// Stored with orders and compared at any later time, so what goes in here can never change for the same request.
function fingerprintOf({
  sku,
  quantity,
  teamId,
  privateTeam,
  expectedAmount,
  channel,
  metadata,
}: ClaimRequest): string {
  return fingerprint([sku, quantity ?? 1, teamId, privateTeam ?? false, expectedAmount, channel, metadata]);
}

export interface Claimant {
  buyerId: string;
  byShop: boolean;
  /** The `identities` claim of the buyer's token, whatever it is. */
  identitiesInToken?: unknown;
  hasPass: boolean;
  passAt?: number;
  idempotencyKey: string | null;
  quotedKey?: string;
}

/** A token may have a claim of this name for another purpose, so what is no identity is passed over. */
function hashIdentities(signer: Signer, campaignId: string, given: unknown): Claim['identities'] {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) return undefined;
  const hashes: Record<string, string> = {};
  for (const name of Object.keys(given).slice(0, limits.identities)) {
    const value = toBuyerId(given[name as keyof object]);
    // With the campaign in it, a hash links nobody across campaigns.
    if (value !== undefined) hashes[name] = signer.sign(`${campaignId}\n${name}\n${value}`);
  }
  return hashes;
}

export type AdmitClaim = (campaignId: string, claimant: Claimant, request: ClaimRequest) => Claim;

/** Finds out the facts about a claim. It refuses nothing: a retry must first have the chance to meet its order. */
export const createAdmitClaim =
  (settings: LiveSettings, blocks: Blocks, signer: Signer): AdmitClaim =>
  (campaignId, { buyerId, byShop, identitiesInToken, hasPass, passAt, idempotencyKey, quotedKey }, request) => ({
    buyerId,
    // It may be queued, and identities go nowhere but as hashes.
    request: request.identities ? { ...request, identities: undefined } : request,
    idempotencyKey,
    quotedKey,
    fingerprint: idempotencyKey === null ? null : fingerprintOf(request),
    byShop,
    hasPass,
    passAt,
    identities: hashIdentities(signer, campaignId, byShop ? request.identities : identitiesInToken),
    mayBeBlocked: blocks.exist,
    claimsEnabled: settings.current.claimsEnabled,
    inRollout: isInRollout(buyerId, settings.current.rolloutPercent),
  });
