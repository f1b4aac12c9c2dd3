import { z } from 'zod';
import { currencyFault, isCurrency } from './currencies.js';
import { limits } from './limits.js';

// Lone surrogates (Cs) have no UTF-8 form, so two different ids would be stored as the same bytes.
const opaquePattern = /^[^\p{Cc}\p{Cs}]{1,128}$/u;
const opaqueFault = 'must be 1 to 128 characters, with no control characters';

/** A buyer id, SKU, reference or key: compared byte for byte, never interpreted. */
export const opaque = z
  .string()
  .refine((text) => opaquePattern.test(text), opaqueFault)
  .meta({ minLength: 1, maxLength: 128 });

/** A SKU stands in paths, where `.` and `..` are resolved away, even if they are percent-encoded. */
export const newSku = opaque
  .refine((sku) => sku !== '.' && sku !== '..', 'must not be "." or "..", which no URL can name')
  .describe('Your id for the item. It cannot be `.` or `..`, which no URL can name.');

export function toBuyerId(value: unknown): string | undefined {
  if (typeof value === 'string') return opaquePattern.test(value) ? value : undefined;
  return Number.isSafeInteger(value) ? String(value) : undefined;
}

export const buyerIdFault = `${opaqueFault}, or a whole number small enough to be exact`;

export const buyerId = z
  .union([opaque, z.int().transform(String)], buyerIdFault)
  .describe('Your id for the buyer. A whole number stands for its decimal text. Send one above 2^53 as a string.');

export const name = z.string().regex(/^[A-Za-z0-9_-]{1,64}$/, 'must be 1 to 64 letters, digits, "_" or "-"');

export const text = (maxLength: number) =>
  z
    .string()
    .max(maxLength)
    .refine((value) => value.isWellFormed() && !value.includes('\0'), 'must be valid Unicode, with no NUL character');

export const title = text(limits.titleLength).min(1);

export const webUrl = text(limits.urlLength).pipe(
  z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }),
);

export const currencyShape = z
  .string()
  .regex(/^[A-Z]{3}$/, { error: currencyFault, abort: true })
  .describe('An ISO 4217 code, such as `CNY`. `XXX` stands for no currency, as for points.');

export const currency = currencyShape.refine(isCurrency, currencyFault);

export const price = z.int().min(0).max(limits.price).describe('In minor units, such as fen or cents.');

/** Null lifts it. */
export const unitLimit = z.int().min(1).max(limits.quantity).nullable();

export const amount = z.int().min(0).describe('In minor units, such as fen or cents.');

/** A time as a request gives it, with or without seconds, parsed to milliseconds since the epoch. */
export const instant = z
  .union(
    [z.iso.datetime({ offset: true }), z.iso.datetime({ offset: true, precision: z.TimePrecision.Minute })],
    'must be an ISO 8601 time with an offset, such as 2027-06-18T20:00:00+08:00',
  )
  .transform(Date.parse)
  .refine((ms) => ms >= 0 && ms < Date.UTC(5000, 0), 'must be in the years 1970 to 4999');

/** A time as an answer gives it. */
export const timestamp = z.iso.datetime();

const nestsWithin = (value: unknown, depth: number): boolean =>
  typeof value !== 'object' ||
  value === null ||
  (depth > 0 && Object.values(value).every((inner) => nestsWithin(inner, depth - 1)));

const hasExactNumbers = (value: unknown): boolean =>
  typeof value === 'object' && value !== null
    ? Object.values(value).every(hasExactNumbers)
    : typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER;

export const metadata = z
  .record(z.string(), z.unknown())
  .refine((value) => nestsWithin(value, limits.metadataDepth), {
    error: `must not nest deeper than ${limits.metadataDepth} levels`,
    abort: true,
  })
  .refine(hasExactNumbers, 'has a number too large to be kept exactly; send it as a string')
  .refine(
    (value) => new TextEncoder().encode(JSON.stringify(value)).length <= limits.metadataBytes,
    `must be at most ${limits.metadataBytes} bytes as JSON`,
  )
  .describe('Yours to use. Stored and given back as it is.');

export type Metadata = z.infer<typeof metadata>;

/** Looks no further than one entry past the limit, so that a huge list is refused at once. */
export const listOf = <Entry extends z.ZodType>(entry: Entry, least: number, most: number) =>
  z.preprocess(
    (list: readonly z.input<Entry>[]) => (Array.isArray(list) ? list.slice(0, most + 1) : list),
    z.array(entry).min(least).max(most),
  );

/** An order that began as a ticket keeps the ticket's id, which is longer than other ids and has dots in it. */
export const orderId = z.string().regex(new RegExp(`^[\\w.-]{1,${limits.orderIdLength}}$`), "must be an order's id");
