import { hash } from 'node:crypto';
import type { ClaimRequest } from '../protocol/claims.js';
import type { Settings } from '../protocol/settings.js';
import type { Claim } from '../rules/claims/claim.js';
import { fingerprint } from '../toolkit/fingerprint.js';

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
  hasPass: boolean;
  idempotencyKey: string | null;
  quotedKey?: string;
}

/** Finds out the facts about a claim. It refuses nothing: a retry must first have the chance to meet its order. */
export function admitClaim(
  settings: Settings,
  { buyerId, byShop, hasPass, idempotencyKey, quotedKey }: Claimant,
  request: ClaimRequest,
): Claim {
  return {
    buyerId,
    request,
    idempotencyKey,
    quotedKey,
    fingerprint: idempotencyKey === null ? null : fingerprintOf(request),
    byShop,
    hasPass,
    claimsEnabled: settings.claimsEnabled,
    inRollout: isInRollout(buyerId, settings.rolloutPercent),
  };
}
