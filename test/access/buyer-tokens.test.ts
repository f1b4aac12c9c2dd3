import { generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { tally, times } from '../races/crowd.js';
import { epochSeconds, signToken } from '../support/buyer-token.js';
import { flashSale } from '../support/campaigns.js';
import { Client, outcomeOf } from '../support/client.js';
import { useOnrush } from '../support/running-onrush.js';
import { loopback } from '../support/servers/free-port.js';
import { buyerSecret, runOnrush, startOnrush } from '../support/servers/onrush.js';

const claims = { sub: 'ann', exp: epochSeconds(3600), iss: 'https://id.example.com', aud: 'onrush' };
const encode = (part) => Buffer.from(JSON.stringify(part)).toString('base64url');

function newSigner(alg, type, options) {
  const { publicKey, privateKey } = generateKeyPairSync(type, options);
  const kid = randomUUID();
  function token(changes = {}, header = {}) {
    const signed = `${encode({ alg, kid, ...header })}.${encode({ ...claims, ...changes })}`;
    const key = { key: privateKey, dsaEncoding: 'ieee-p1363' };
    return `${signed}.${sign(alg === 'EdDSA' ? null : 'sha256', Buffer.from(signed), key).toString('base64url')}`;
  }
  return {
    kid,
    token,
    jwk: { ...publicKey.export({ format: 'jwk' }), kid },
    pem: publicKey.export({ format: 'pem', type: 'spki' }),
  };
}

const newEc = () => newSigner('ES256', 'ec', { namedCurve: 'P-256' });
const [rsa, ec, ed] = [newSigner('RS256', 'rsa', { modulusLength: 2048 }), newEc(), newSigner('EdDSA', 'ed25519')];

const provider = { signers: [rsa, ec, ed], status: 200, fetches: 0 };
const endpoint = createServer((_, response) => {
  provider.fetches++;
  response.writeHead(provider.status).end(JSON.stringify({ keys: provider.signers.map(({ jwk }) => jwk) }));
}).listen(0, loopback);
await once(endpoint, 'listening');
afterAll(() => void endpoint.close());

const previousSecret = 'the-secret-before-0123456789abcdefghij';
const env = {
  ONRUSH_JWKS_URL: `http://${loopback}:${endpoint.address().port}/keys`,
  ONRUSH_JWT_ISSUER: claims.iss,
  ONRUSH_JWT_AUDIENCE: claims.aud,
  ONRUSH_PREVIOUS_BUYER_SECRET: previousSecret,
};
const { shop } = useOnrush({ env });
const ask = (token, server = shop.server) => new Client(server, token).get('/v1/orders');

describe.concurrent('a token', () => {
  test.for([
    ['RS256', rsa.token()],
    ['ES256', ec.token()],
    ['EdDSA', ed.token()],
    ['an nbf a minute ahead', rsa.token({ nbf: epochSeconds(60) })],
    ['several audiences', rsa.token({ aud: ['web', 'onrush'] })],
    ['the buyer secret', signToken({ sub: 'ann', exp: claims.exp }, { secret: buyerSecret })],
    ['the previous secret', signToken({ sub: 'ann', exp: claims.exp }, { secret: previousSecret })],
  ])('with %s wins an order', async ([, token]) => {
    expect(await new Client(shop.server, token).win(await shop.create(flashSale()))).toMatchObject({ buyerId: 'ann' });
  });

  test("with a whole number as its sub is that buyer's", async () => {
    const order = await new Client(shop.server, rsa.token({ sub: 42 })).win(await shop.create(flashSale()));
    expect(order.buyerId).toBe('42');
  });

  test.for([
    ['the algorithm none', signToken(claims, { alg: 'none' })],
    ['HS256 signed with the public key', signToken(claims, { secret: rsa.pem })],
    ['HS512 signed with the public key', signToken(claims, { alg: 'HS512', secret: rsa.pem })],
    ["an algorithm of another key's type", ec.token({}, { kid: rsa.kid })],
    ["another key's signature", newEc().token({}, { kid: ec.kid })],
    ['a key of its own in the header', ((own) => own.token({}, { jwk: own.jwk }))(newEc())],
    ['no exp', rsa.token({ exp: undefined })],
    ['a past exp', rsa.token({ exp: epochSeconds(-120) })],
    ['an exp a second ago', rsa.token({ exp: epochSeconds(-1) })],
    ['an exp in milliseconds', rsa.token({ exp: Date.now() })],
    ['an nbf ten minutes ahead', rsa.token({ nbf: epochSeconds(600) })],
    ['an exp that is text', rsa.token({ exp: 'never' })],
    ['no sub', rsa.token({ sub: undefined })],
    ['no issuer', rsa.token({ iss: undefined })],
    ['another issuer', rsa.token({ iss: 'https://id.example.org' })],
    ['no audience', rsa.token({ aud: undefined })],
    ['another audience', rsa.token({ aud: 'web' })],
    ['a third secret', signToken(claims, { secret: 'x'.repeat(40) })],
    ['the previous secret and a past exp', signToken({ ...claims, exp: 1 }, { secret: previousSecret })],
  ])('with %s is unauthorized', async ([, token]) => {
    expect(await outcomeOf(ask(token))).toBe('unauthorized');
  });
});

test("a rotated key works at once, and then the one that it replaced doesn't", async () => {
  const next = newEc();
  provider.signers = [rsa, next];
  expect(await outcomeOf(ask(next.token()))).toBe(200);
  expect(await outcomeOf(ask(ec.token()))).toBe('unauthorized');
});

test('a flood of unknown keys causes few fetches', async () => {
  const before = provider.fetches;
  expect(tally(await times(100, () => ask(ec.token({}, { kid: randomUUID() }))))).toEqual({ unauthorized: 100 });
  expect(provider.fetches - before).toBeLessThan(10);
});

test('while the endpoint is away known keys work and others get 503, until it is back', async () => {
  provider.status = 500;
  const fresh = await startOnrush({ env });
  onTestFinished(async () => void (await fresh.kill()));
  const outcomes = await Promise.all([ask(newEc().token()), ask(rsa.token(), fresh)].map(outcomeOf));
  expect(outcomes).toEqual(['unavailable', 'unavailable']);
  expect(await outcomeOf(ask(rsa.token()))).toBe(200);
  provider.status = 200;
  expect(await outcomeOf(ask(rsa.token(), fresh))).toBe(200);
});

test.concurrent.for([
  [{ ONRUSH_JWKS_URL: env.ONRUSH_JWKS_URL }, 'ONRUSH_JWT_ISSUER and ONRUSH_JWT_AUDIENCE must be set'],
  [{ ...env, ONRUSH_JWKS_URL: undefined }, 'ONRUSH_JWKS_URL must be set'],
  [{ ONRUSH_CORS_ORIGINS: 'https://shop.example.com/' }, 'ONRUSH_CORS_ORIGINS (--cors-origins) must be'],
])('wrong settings stop the start: %#', async ([variables, message]) => {
  expect(await runOnrush(['serve'], { env: variables })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});
