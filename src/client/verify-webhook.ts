import { Webhook, WebhookVerificationError } from 'standardwebhooks';
import type { Event } from '../protocol/events.js';
import type { Result } from './result.js';

/**
 * Gives the events of a call as a list, whether it has one or a batch. `body` must be the bytes as they arrived. The
 * result is `unauthorized` if the signature is wrong, or its time is over five minutes off.
 */
export function verifyWebhook(
  secret: string,
  body: string | Uint8Array,
  headers: Headers | Record<string, string | string[] | undefined>,
): Result<Event[]> {
  if (typeof body !== 'string' && !ArrayBuffer.isView(body))
    throw new TypeError('The body must be the raw text or bytes of the request, not parsed JSON.');
  const named = (Symbol.iterator in headers ? Object.fromEntries(headers as Headers) : headers) as Record<
    string,
    string
  >;
  try {
    const payload = new Webhook(secret).verify(body, named) as Event | { events: Event[] };
    return { ok: true, data: 'events' in payload ? payload.events : [payload] };
  } catch (error) {
    if (!(error instanceof WebhookVerificationError)) throw error;
    return { ok: false, code: 'unauthorized', detail: error.message };
  }
}
