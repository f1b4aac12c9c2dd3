import { z } from 'zod';
import { pageQuery } from './pages.js';
import { listOf, name, text, timestamp } from './values.js';

export const accessLimits = {
  keys: 200,
  operators: 1000,
  passwordLength: 12,
  sessionHours: 12,
  linkHours: 24,
  activityDays: 90,
  activityBytes: 4096,
} as const;

export const scopes = ['metrics', 'read', 'stock', 'orders', 'admin'] as const;
export const operatorRoles = ['viewer', 'editor', 'owner'] as const;

export type Scope = (typeof scopes)[number];
export type OperatorRole = (typeof operatorRoles)[number];

/** A page on another origin cannot send a header of ours, as CORS never allows this one. */
export const csrfHeader = 'x-onrush-csrf';

const label = z
  .string()
  .refine((value) => /^[^\p{C}]{1,64}$/u.test(value), 'must be 1 to 64 characters, all of them visible')
  .meta({ minLength: 1, maxLength: 64 });

const operatorName = text(256)
  .transform((value) => value.normalize('NFKC').trim().toLowerCase())
  .pipe(label)
  .describe('Up to 64 characters. Kept in lower case.');

const role = z
  .enum(operatorRoles)
  .describe('A viewer reads. An editor also runs sales. An owner also manages subscriptions, keys and operators.');
const password = text(256);
const newPassword = password.min(
  accessLimits.passwordLength,
  `must be ${accessLimits.passwordLength} characters or more`,
);

export const newKey = z.strictObject({ name: label, scopes: listOf(z.enum(scopes), 1, scopes.length) });

export const apiKey = z
  .object({ id: z.string(), name: z.string(), scopes: z.array(z.enum(scopes)), createdAt: timestamp })
  .meta({ id: 'ApiKey' });

export const createdKey = apiKey.extend({
  secret: z.string().describe('The key itself. It is given only this once, and stored as a hash.'),
});

export const operator = z
  .object({
    id: z.string(),
    name: z.string(),
    role,
    active: z.boolean().describe('False until the invitation has been accepted.'),
    createdAt: timestamp,
  })
  .meta({ id: 'Operator' });

export const link = z
  .object({
    path: z
      .string()
      .describe(`A secret that works once, for ${accessLimits.linkHours} hours. Put Onrush's origin before it.`),
    expiresAt: timestamp,
  })
  .meta({ id: 'Link' });

export const newOperator = z.strictObject({ name: operatorName, role });
export const invitedOperator = operator.extend({ link });
export const operatorEdit = z.strictObject({ role });

export const linkRequest = z.strictObject({ token: text(128).describe("The link's fragment.") });
export const linkOffer = z.object({ name: z.string().nullable().describe('Null for the first owner.'), role });
export const linkAcceptance = linkRequest.extend({
  name: operatorName.optional().describe('For the first owner. Others have a name already.'),
  password: newPassword,
});

export const logInRequest = z.strictObject({ name: operatorName, password });
export const passwordChange = z.strictObject({ password, newPassword });
export const session = z.object({ operator, expiresAt: timestamp }).meta({ id: 'Session' });

const actor = z.object({
  type: z.enum(['operator', 'key', 'cli']),
  id: z.string().describe('`root` for the configured key, and `cli` for the command line.'),
  name: z.string(),
});

export const activity = z
  .object({
    id: z.string(),
    createdAt: timestamp,
    actor,
    operation: z.string().describe('An `operationId` of this document.'),
    resource: z.string().describe('Such as `campaigns/runner` or `settings`.'),
    resourceName: z.string().nullable().describe('Of a campaign, a subscription, a key or an operator, at the time.'),
    fields: z
      .record(z.string(), z.unknown())
      .describe(
        `Up to ${accessLimits.activityBytes} bytes of the request's values. These are left out: fields with \`password\`, \`secret\` or \`token\` in their name, ` +
          "credentials in URLs, all but the origin of a webhook's URL, a whole audience's ids, a payment's `metadata` and a refund's `note`.",
      ),
  })
  .meta({ id: 'Activity' });

export const activityQuery = pageQuery.extend({
  actorId: name.optional(),
  operation: name.optional(),
  resource: text(400).optional(),
});

export type NewKey = z.infer<typeof newKey>;
export type KeyView = z.infer<typeof apiKey>;
export type OperatorView = z.infer<typeof operator>;
export type NewOperator = z.infer<typeof newOperator>;
export type LinkView = z.infer<typeof link>;
export type LinkOffer = z.infer<typeof linkOffer>;
export type LinkAcceptance = z.infer<typeof linkAcceptance>;
export type SessionView = z.infer<typeof session>;
export type Actor = z.infer<typeof actor>;
export type ActivityView = z.infer<typeof activity>;
export type ActivityQuery = z.infer<typeof activityQuery>;
