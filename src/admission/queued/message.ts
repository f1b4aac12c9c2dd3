import type { QueuedClaim } from '../../rules/claims/queued-claims.js';

// A message of the intake queue is a JSON array of claims, each an array. Field names would double its length.

const toRow = ({ ticket, request, idempotencyKey, fingerprint, byShop, hasPass, inRollout, quotedKey }: QueuedClaim) =>
  [
    ticket.id,
    ticket.campaignId,
    ticket.buyerId,
    ticket.issuedAt,
    request,
    idempotencyKey,
    fingerprint,
    byShop,
    hasPass,
    inRollout,
    quotedKey ?? null,
  ] as const;

export const toMessage = (claims: QueuedClaim[]): string => JSON.stringify(claims.map(toRow));

/** The kill switch counts as it stands when the claim is decided, so the caller must set `claimsEnabled`. */
export const claimsIn = (message: string): QueuedClaim[] =>
  (JSON.parse(message) as ReturnType<typeof toRow>[]).map(
    ([
      id,
      campaignId,
      buyerId,
      issuedAt,
      request,
      idempotencyKey,
      fingerprint,
      byShop,
      hasPass,
      inRollout,
      quotedKey,
    ]) => ({
      buyerId,
      request,
      idempotencyKey,
      quotedKey: quotedKey ?? undefined,
      fingerprint,
      byShop,
      hasPass,
      claimsEnabled: false,
      inRollout,
      ticket: { id, campaignId, buyerId, issuedAt },
      outOfTime: false,
    }),
  );
