import { expect, test } from 'vitest';
import { bodyOf, outcomeOf } from '../support/client.js';
import { useOnrush } from '../support/running-onrush.js';

const origin = 'https://shop.example.com';
const { shop, anonymous } = useOnrush({ env: { ONRUSH_CORS_ORIGINS: `http://localhost:3000, ${origin}` } });

async function preflight(from) {
  const { status, headers } = await fetch(`${shop.server.url}/v1/campaigns/x/claims`, {
    method: 'OPTIONS',
    headers: {
      origin: from,
      'access-control-request-method': 'POST',
      'access-control-request-headers': 'x-onrush-csrf',
    },
  });
  return { status, ...Object.fromEntries(headers) };
}

const storefrontFor = async (headers) =>
  Object.fromEntries((await anonymous.send('GET', '/v1/storefront', undefined, headers)).headers);

test('a preflight needs no credentials, may be cached, and allows neither cookies nor the CSRF header', async () => {
  const answer = await preflight(origin);
  expect(answer).toMatchObject({
    status: 204,
    'access-control-allow-origin': origin,
    'access-control-max-age': '7200',
  });
  expect(answer['access-control-allow-headers']).toMatch(/Authorization.*Idempotency-Key.*If-Match/);
  expect(answer['access-control-allow-headers']).not.toMatch(/csrf/i);
  expect(answer).not.toHaveProperty('access-control-allow-credentials');
});

test.for(['https://shop.example.com.example.org', 'http://shop.example.com', 'null'])(
  '%s is not allowed',
  async (from) => {
    expect(await preflight(from)).not.toHaveProperty('access-control-allow-origin');
    expect(await storefrontFor({ origin: from })).not.toHaveProperty('access-control-allow-origin');
  },
);

test('the storefront varies by origin, even when asked with none', async () => {
  expect(await storefrontFor({})).toMatchObject({ vary: 'Origin', 'cache-control': expect.stringContaining('public') });
  expect(await storefrontFor({ origin })).toMatchObject({ vary: 'Origin', 'access-control-allow-origin': origin });
});

test('a page can read a refusal and its headers', async () => {
  const { outcome, headers } = await anonymous.post('/v1/campaigns/x/claims', {}, { origin });
  expect(outcome).toBe('unauthorized');
  expect(headers.get('access-control-allow-origin')).toBe(origin);
  expect(headers.get('access-control-expose-headers')).toBe('Retry-After, ETag, X-Request-Id, Onrush-Unchanged');
});

test('preflights use up no rate limit', async () => {
  await bodyOf(shop.patch('/v1/settings', { addressRate: { limit: 1, windowSeconds: 3600 } }));
  for (let count = 0; count < 3; count++) expect((await preflight(origin)).status).toBe(204);
  expect(await outcomeOf(anonymous.get('/v1/teams/x'))).toBe('not_found');
  expect(await outcomeOf(anonymous.get('/v1/teams/x'))).toBe('rate_limited');
});
