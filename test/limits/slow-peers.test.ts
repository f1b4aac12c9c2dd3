import { describe, expect, test } from 'vitest';
import { buyerToken } from '../support/buyer-token.js';
import { flashSale } from '../support/campaigns.js';
import { useOnrush } from '../support/running-onrush.js';
import { apiKey } from '../support/servers/onrush.js';
import { drip, head } from './drip.js';

const { shop, buyer, servers } = useOnrush();

describe.concurrent('a connection', { timeout: 120_000 }, () => {
  test('that says nothing is closed with no answer', async () => {
    expect(await drip(servers[0], '', () => '')).toBe('');
  });

  test('that never ends its headers is refused', async () => {
    expect(await drip(servers[0], 'GET /healthz HTTP/1.1\r\nHost: ', () => 'a')).toMatch(
      /^HTTP\/1.1 400 .*Request timeout/s,
    );
  });

  test.for([
    ['stops', ''],
    ['trickles', ' '],
  ])('whose claim %s is refused, and takes no stock', async ([, next]) => {
    const sale = await shop.create(flashSale({ stock: 1 }));
    const start = `${head(`POST /v1/campaigns/${sale.id}/claims`, buyerToken('slow'), 1000)}\r\n{}`;
    expect(await drip(servers[0], start, () => next)).toMatch(/^HTTP\/1.1 400 .*too slowly/s);
    await buyer().win(sale);
  });

  test('that trickles a body after its refusal is closed', async () => {
    expect(await drip(servers[0], `${head('POST /v1/campaigns', 'wrong', 1000)}\r\n`, () => ' ')).toMatch(
      /^HTTP\/1.1 401 /,
    );
  });

  test('whose audience stops half-way is refused, and the audience is not made', async () => {
    const start = `${head('PUT /v1/audiences/half', apiKey, 1000)}\r\n{"buyerIds":["ann",`;
    expect(await drip(servers[0], start, () => '')).toContain('too slowly');
    expect(await shop.get('/v1/audiences/half')).toMatchObject({ outcome: 'not_found' });
  });

  test('that uploads steadily may take longer than those', async () => {
    const parts = ['{"buyerIds":[', ...Array(50).fill('"ann",'.padEnd(4096)), '"bob"]}'];
    const start = `${head('PUT /v1/audiences/steady', apiKey, parts.join('').length)}Connection: close\r\n\r\n`;
    expect(await drip(servers[0], start, () => parts.shift() ?? '')).toMatch(/^HTTP\/1.1 200 .*"size":2/s);
  });

  test('that reads none of its answers is closed', async () => {
    const request = 'GET /openapi.json HTTP/1.1\r\nHost: onrush\r\n\r\n';
    await expect(drip(servers[0], request.repeat(50), () => request, { reads: false })).resolves.toBe('');
  });
});
