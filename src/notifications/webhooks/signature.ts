import { createHmac, randomBytes } from 'node:crypto';

// By the Standard Webhooks specification.

export interface Secret {
  text: string;
  /** Set once it has been replaced: it signs until then. */
  until: number | null;
}

const prefix = 'whsec_';

export const newSecret = (): Secret => ({ text: prefix + randomBytes(32).toString('base64'), until: null });

export function signedHeaders(secrets: Secret[], id: string, body: Buffer, now: number): Record<string, string> {
  const timestamp = String(Math.floor(now / 1000));
  const signatures = secrets
    .filter(({ until }) => until === null || until > now)
    .map(({ text }) => createHmac('sha256', Buffer.from(text.slice(prefix.length), 'base64')))
    .map((hmac) => `v1,${hmac.update(`${id}.${timestamp}.`).update(body).digest('base64')}`);
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': signatures.join(' ') };
}
