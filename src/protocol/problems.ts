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

export const meaningByCode: Record<Code, string> = {
  invalid_request: 'The request is malformed. `errors` names the fields.',
  unauthorized: 'The key, token or session is missing or invalid.',
  forbidden: 'This caller may not make this call.',
  not_eligible: 'The buyer is blocked, outside the audience or rollout, or lacks an identity.',
  pass_required: 'The claim needs a valid pass.',
  captcha_failed: 'Ask for a new challenge.',
  not_found: 'It does not exist, or the caller may not see it.',
  not_started: 'The campaign or wave has not started.',
  ended: 'The campaign or wave is over.',
  paused: 'The campaign is paused, or all claims are switched off.',
  sold_out: 'No unit is available.',
  too_few_left: 'Fewer units are available than the claim needs.',
  limit_reached: 'The buyer would pass a limit.',
  too_many_holds: 'The buyer has reached `maxUnpaidHolds`.',
  price_changed: 'The amount is not `expectedAmount`.',
  team_full: 'Every seat is taken.',
  team_closed: 'The team takes no more members.',
  wrong_state: 'The present `state` does not allow this call.',
  already_exists: 'The id, SKU or name is taken.',
  stock_in_use: 'Those units are held, sold or reserved.',
  refund_too_large: 'Less is left to refund.',
  cancelled: 'The ticket was cancelled in the queue.',
  cursor_expired: 'The events after this cursor are gone.',
  version_conflict: '`If-Match` does not name the present `version`.',
  too_large: 'The request passes a limit on size or number.',
  key_reused: 'The `Idempotency-Key` was used with a different body.',
  amount_mismatch: "The `amount` is not the order's.",
  rate_limited: 'The caller has sent too many requests.',
  internal_error: "This is a bug. The log has it under the answer's `X-Request-Id`.",
  busy: 'The server is overloaded.',
  unavailable: 'The database or another server is away.',
};

const codes = Object.keys(statusByCode) as [Code, ...Code[]];

export const code = z.enum(codes).meta({
  id: 'Code',
  description: codes.map((name) => `- \`${name}\` (${statusByCode[name]}): ${meaningByCode[name]}`).join('\n'),
});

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
