import { createClient, NoAnswerError } from 'onrush/client';
import { describe, expect, test, vi } from 'vitest';
import { eventually } from '../support/eventually.js';
import { startListener } from './clients.js';

const fine = [200, { 'content-type': 'application/json' }, '{}'];
const fromGateway = (status, headers = {}) => [status, { 'content-type': 'text/html', ...headers }, '<h1>Oh</h1>'];
const problem = (status, code, seconds = 0) => [
  status,
  { 'content-type': 'application/problem+json', 'retry-after': seconds },
  JSON.stringify({ status, code, detail: '' }),
];

/** A client of a server that gives these answers in turn, and then none. */
async function scripted(context, answers, options = {}) {
  const { url, requests } = await startListener(context, (count) => answers[count - 1]);
  return { client: createClient({ url, ...options }), requests };
}

describe.concurrent('retries', () => {
  test.for([429, 502, 503, 504])("a gateway's %i is tried again, with the same key", async (status, context) => {
    const { client, requests } = await scripted(context, [fromGateway(status), fine]);
    expect(await client.claim('sale')).toMatchObject({ ok: true });
    const [first, second] = requests.map(({ headers }) => headers['idempotency-key']);
    expect(second).toBe(first);
  });

  test('a retry comes no sooner than Retry-After', async (context) => {
    const { client, requests } = await scripted(context, [problem(503, 'busy', 2), fine]);
    await client.claim('sale');
    expect(requests[1].atMs - requests[0].atMs).toBeGreaterThan(2000);
  });

  test('the last refusal is given once the retries are spent, and a long wait at once', async (context) => {
    const busy = problem(503, 'busy');
    const { client, requests } = await scripted(context, [busy, busy, busy, problem(429, 'rate_limited', 600)]);
    const refusal = await client.claim('sale', {}, { retries: 2 });
    expect(refusal).toMatchObject({ code: 'busy', idempotencyKey: requests[2].headers['idempotency-key'] });
    expect(await client.claim('sale')).toMatchObject({ code: 'rate_limited', retryAfterSeconds: 600 });
  });

  test('a call that is not safe to repeat is tried again after a 429 alone', async (context) => {
    const { client, requests } = await scripted(context, [problem(429, 'rate_limited'), problem(503, 'busy'), fine]);
    expect(await client.rotateSecret('hook')).toMatchObject({ code: 'busy' });
    expect(requests).toHaveLength(2);
  });

  test.for([
    ['a page', fromGateway(200)],
    ["another server's 404", fromGateway(404)],
    ['a redirect', fromGateway(301, { location: '/elsewhere' })],
  ])('%s is no answer, and is not tried again', async ([, answer], context) => {
    const { client, requests } = await scripted(context, [answer, fine]);
    await expect(client.claim('sale')).rejects.toThrow(`status ${answer[0]}`);
    expect(requests).toHaveLength(1);
  });

  test('silence times out', async (context) => {
    const { client } = await scripted(context, [], { timeoutMs: 100, retries: 1 });
    const error = await client.getSettings().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(NoAnswerError);
    expect(error.message).toContain('Timed out after 100 ms');
  });

  test('a token that never comes times out, and is asked for again', async (context) => {
    const token = vi.fn(() => 'key').mockReturnValueOnce(new Promise(() => {}));
    const { client } = await scripted(context, [fine], { token, timeoutMs: 100 });
    await expect(client.getSettings()).rejects.toThrow('timeout');
    expect(await client.getSettings({ timeoutMs: 30_000 })).toMatchObject({ ok: true });
  });

  test.for([
    ['an attempt', []],
    ['the wait for the next', [problem(503, 'busy', 30)]],
  ])('a signal ends %s', async ([, answers], context) => {
    const { client, requests } = await scripted(context, answers, { timeoutMs: 600_000 });
    const leaving = new AbortController();
    const outcome = client.getSettings({ signal: leaving.signal }).catch((reason) => reason);
    await eventually(() => requests, { length: 1 });
    leaving.abort('enough');
    expect(await outcome).toBe('enough');
    expect(requests).toHaveLength(1);
  });
});
