/**
 * A message of the intake queue is `{ version, claims }` in JSON. A claim's fields are named, and left out if they have
 * their default. A new field needs a default too, and a new version if a worker that passed over it would decide wrongly.
 * A worker fails on a version that it does not know, so the message is kept for one that does.
 */
import type { QueuedClaim } from '../../rules/claims/queued-claims.js';

const version = 2;

const toEntry = (claim: QueuedClaim) => ({
  id: claim.ticket.id,
  campaign: claim.ticket.campaignId,
  buyer: claim.ticket.buyerId,
  at: claim.ticket.issuedAt,
  request: claim.request,
  key: claim.idempotencyKey ?? undefined,
  quotedKey: claim.quotedKey,
  fingerprint: claim.fingerprint ?? undefined,
  byShop: claim.byShop || undefined,
  hasPass: claim.hasPass || undefined,
  inRollout: claim.inRollout && undefined,
  passAt: claim.passAt,
  identities: claim.identities,
});

const toClaim = (entry: ReturnType<typeof toEntry>): QueuedClaim => ({
  buyerId: entry.buyer,
  request: entry.request,
  idempotencyKey: entry.key ?? null,
  quotedKey: entry.quotedKey ?? undefined,
  fingerprint: entry.fingerprint ?? null,
  byShop: entry.byShop ?? false,
  hasPass: entry.hasPass ?? false,
  passAt: entry.passAt,
  identities: entry.identities,
  mayBeBlocked: true,
  claimsEnabled: false,
  inRollout: entry.inRollout ?? true,
  ticket: { id: entry.id, campaignId: entry.campaign, buyerId: entry.buyer, issuedAt: entry.at },
  outOfTime: false,
});

/** Version 1 is a bare array of claims, each an array of these. */
const firstFields = 'id campaign buyer at request key fingerprint byShop hasPass inRollout quotedKey'.split(' ');
const nameFields = (row: unknown[]) => Object.fromEntries(row.map((value, place) => [firstFields[place], value]));

export const toMessage = (claims: QueuedClaim[]): string => JSON.stringify({ version, claims: claims.map(toEntry) });

/** The kill switch and blocks count as they stand when the claim is decided, so the caller sets those facts. */
export function claimsIn(body: string): QueuedClaim[] {
  const message = JSON.parse(body);
  if (Array.isArray(message) && message.every(Array.isArray)) return message.map(nameFields).map(toClaim);
  const isWhole = Array.isArray(message?.claims) && message.claims.every((entry: unknown) => entry instanceof Object);
  if (isWhole && message.version === version) return message.claims.map(toClaim);
  if ((message?.version ?? version) === version) throw new Error('The message is no list of claims.');
  throw new Error(`The message has version ${message.version}, and this worker reads up to ${version}. Upgrade it.`);
}
