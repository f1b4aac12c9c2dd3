import { z } from 'zod';
import { type FieldError, fieldError } from './file-faults.js';
import { fileSource } from './file-source.js';

/** Every refusal's stable code, with its HTTP status. */
export const statusByCode = {
  invalid_request: 400,
  unauthorized: 401,
  forbidden: 403,
  not_eligible: 403,
  pass_required: 403,
  captcha_failed: 403,
  not_found: 404,
  not_started: 409,
  ended: 409,
  paused: 409,
  sold_out: 409,
  too_few_left: 409,
  limit_reached: 409,
  too_many_holds: 409,
  price_changed: 409,
  team_full: 409,
  team_closed: 409,
  wrong_state: 409,
  already_exists: 409,
  stock_in_use: 409,
  refund_too_large: 409,
  cancelled: 409,
  cursor_expired: 410,
  version_conflict: 412,
  too_large: 413,
  key_reused: 422,
  amount_mismatch: 422,
  rate_limited: 429,
  internal_error: 500,
  busy: 503,
  unavailable: 503,
} as const;

export type Code = keyof typeof statusByCode;

export const code = z.enum(Object.keys(statusByCode) as [Code, ...Code[]]).meta({ id: 'Code' });

/** What a refusal may say besides its code. */
export const particulars = z.object({
  errors: z
    .array(fieldError)
    .optional()
    .describe('With `invalid_request`: each field at fault, such as `items.0.price`.'),
  source: fileSource.optional(),
  orderIds: z
    .array(z.string())
    .optional()
    .describe("With `limit_reached`, or a refused pass: the buyer's held and paid orders."),
  available: z.int().optional().describe('With `too_few_left` and `stock_in_use`: the units available.'),
  nextWaveAt: z.iso
    .datetime()
    .optional()
    .describe('With `not_started`, `sold_out` and a wave for members: when the item is next on sale.'),
  amount: z
    .int()
    .optional()
    .describe('With `price_changed` and `amount_mismatch`: the right amount. With `refund_too_large`: what is left.'),
  state: z.string().optional().describe('With `wrong_state`: the present state.'),
  reference: z.string().optional().describe('With `wrong_state` for a second payout: the reference of the first.'),
  campaignIds: z.array(z.string()).optional().describe('With `wrong_state` for an audience: up to 20 that name it.'),
  version: z.int().optional().describe('With `version_conflict`: the present version.'),
});

export type Particulars = z.infer<typeof particulars>;

export const problem = particulars
  .extend({ title: z.string(), status: z.int(), code, detail: z.string() })
  .meta({ id: 'Problem', description: 'An RFC 9457 problem. Act on `code`; `detail` is for people and may change.' });

/** A "no" as a value. It is not an Error: refusing is normal work, and most of the work in a sale. */
export class Refusal {
  constructor(
    readonly code: Code,
    readonly detail: string,
    readonly particulars?: Particulars,
  ) {}
}

export function invalidFields(errors: { path: string; message: string }[]): Refusal {
  const detail = errors.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join('; ');
  return new Refusal('invalid_request', detail, { errors });
}

export const invalidField = (path: string, message: string): Refusal => invalidFields([{ path, message }]);

export function describeFault({ line, column, value, message }: FieldError): string {
  const place = [line && `Line ${line}`, column && `column ${column}`, value && JSON.stringify(value)].filter(Boolean);
  return place.length > 0 ? `${place.join(', ')}: ${message}` : message;
}

export function invalidFile(errors: FieldError[]): Refusal {
  const more = errors.length > 1 ? ' `errors` has more faults.' : '';
  return new Refusal('invalid_request', describeFault(errors[0] as FieldError) + more, { errors });
}

export const keyReused = new Refusal('key_reused', 'This Idempotency-Key was used for a different request.');

export const busy = new Refusal('busy', 'The server is too busy just now. Ask again.');

export const notFound = (what: string): Refusal => new Refusal('not_found', `There is no such ${what}.`);
