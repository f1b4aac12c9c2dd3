import { createVerifier } from 'fast-jwt';
import { expect, test } from 'vitest';
import { buyerSecret, runOnrush } from '../support/servers/onrush.js';

const verify = createVerifier({ key: buyerSecret, algorithms: ['HS256'] });
const nowSeconds = () => Date.now() / 1000;

test.each([
  { args: ['alice'], lifetimeSeconds: 3600 },
  { args: ['张三 =1+1', '--expires-in', '600'], lifetimeSeconds: 600 },
])('token $args prints a token for that buyer, and nothing else', async ({ args, lifetimeSeconds }) => {
  const before = Math.floor(nowSeconds());
  const { code, stdout, stderr } = await runOnrush(['token', ...args]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  const { sub, exp } = verify(stdout.trimEnd());
  expect(sub).toBe(args[0]);
  expect(exp - lifetimeSeconds).toBeGreaterThanOrEqual(before);
  expect(exp - lifetimeSeconds).toBeLessThanOrEqual(Math.ceil(nowSeconds()));
});

test('a token carries each identity that is given', async () => {
  const { stdout } = await runOnrush(['token', 'alice', '--identity', 'phone=0138', '--identity', 'device=a=b']);
  expect(verify(stdout.trimEnd()).identities).toEqual({ phone: '0138', device: 'a=b' });
});

test.each([
  { args: ['alice', '--identity', 'phone'], naming: '--identity' },
  { args: [''], naming: 'buyer id' },
  { args: ['a\tb'], naming: 'buyer id' },
  { args: ['alice', '--expires-in', '0'], naming: '--expires-in' },
  { args: ['alice'], env: { ONRUSH_BUYER_SECRET: undefined }, naming: 'ONRUSH_BUYER_SECRET' },
])('token $args prints no token when the $naming is wrong or missing', async ({ args, env, naming }) => {
  const refused = { code: 2, stdout: '', stderr: expect.stringContaining(naming) };
  expect(await runOnrush(['token', ...args], { env })).toMatchObject(refused);
});
