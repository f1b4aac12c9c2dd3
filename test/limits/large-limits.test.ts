// The server runs with these limits divided. The numbers are written out from the manual, so that its own are under test.

import { describe, expect, test } from 'vitest';
import { flashSale } from '../support/campaigns.js';
import { bodyOf, outcomeOf } from '../support/client.js';
import { buyerIds } from '../support/entries.js';
import { until } from '../support/eventually.js';
import { openSocket, refusedUpgrade } from '../support/live-socket.js';
import { behindProxy } from '../support/operators.js';
import { useOnrush } from '../support/running-onrush.js';
import { apiKey } from '../support/servers/onrush.js';
import { drip, head } from './drip.js';

// A request's time must stay above the 20 s that its headers have, or Node takes each for the other.
const [requestSeconds, sockets, audienceSize] = [24, 8, 10];

const divisors = new URLSearchParams({
  requestSeconds: 600 / requestSeconds,
  sockets: 50_000 / sockets,
  audienceSize: 5_000_000 / audienceSize,
});

const { shop, servers } = useOnrush({
  nodeFlags: [`--import=${new URL(`divide-limits.js?${divisors}`, import.meta.url)}`],
  env: behindProxy,
});

describe.concurrent('with its largest limits made small, the server', { timeout: 180_000 }, () => {
  test('refuses an upload that is steady but takes too long in all', async () => {
    const sale = flashSale();
    // This would take 100 s.
    const parts = [JSON.stringify(sale), ...Array(199).fill(' '.repeat(4096))];
    const start = `${head('POST /v1/campaigns', apiKey, parts.join('').length)}Connection: close\r\n\r\n`;
    const startedAtMs = performance.now();
    expect(await drip(servers[0], start, () => parts.shift() ?? '')).toMatch(/^HTTP\/1.1 400 .*Request timeout/s);
    expect(performance.now() - startedAtMs).toBeGreaterThan(requestSeconds * 1000);
    expect(await outcomeOf(shop.get(`/v1/campaigns/${sale.id}`))).toBe('not_found');
  });

  test('gives an address half of the free sockets, is busy with none, and takes one back that closes', async () => {
    const from = (host: number) => ({ headers: { 'x-forwarded-for': `10.0.0.${host}` } });
    const opened = [];
    for (const [host, share] of [4, 2, 1, 1].entries()) {
      for (let count = 0; count < share; count++) opened.push(await openSocket(servers[0], from(host)));
      const refusal =
        opened.length < sockets
          ? { status: 429, body: { code: 'rate_limited' } }
          : { status: 503, body: { code: 'busy' } };
      expect(await refusedUpgrade(servers[0], from(host))).toMatchObject(refusal);
    }
    opened.pop().socket.close();
    opened.push(await until(() => openSocket(servers[0], from(4))));
    for (const { socket } of opened) socket.close();
  });

  test('fills an audience, and adds to it only those who are members', async () => {
    const members = buyerIds(audienceSize);
    await bodyOf(shop.put('/v1/audiences/full', { buyerIds: members }));
    const oneMore = { buyerIds: [...members, 'late'] };
    expect(await outcomeOf(shop.put('/v1/audiences/full', oneMore))).toBe('too_large');
    expect(await outcomeOf(shop.post('/v1/audiences/full/add', oneMore))).toBe('too_large');
    await bodyOf(shop.post('/v1/audiences/full/add', { buyerIds: members }));
    expect(await shop.read('/v1/audiences/full')).toMatchObject({ size: audienceSize, version: 1 });
  });

  test('imports a full audience, and no more rows', async () => {
    const importRows = (count: number) =>
      shop.post('/v1/audiences/file/import', ['buyerId', ...buyerIds(count)].join('\n'), {
        'content-type': 'text/csv',
      });
    expect(await bodyOf(importRows(audienceSize))).toMatchObject({ audience: { size: audienceSize } });
    expect(await importRows(audienceSize + 1)).toMatchObject({
      body: { detail: expect.stringContaining(`${audienceSize} buyers at most`) },
    });
  });
});
