import { describe, expect, test } from 'vitest';
import { loadApiDocument } from '../support/api-document.js';
import { flashSale, groupBuy, redPacket } from '../support/campaigns.js';
import { Client, outcomeOf } from '../support/client.js';
import { scrape } from '../support/metrics.js';
import { useOnrush } from '../support/running-onrush.js';

const { shop, buyer, anonymous } = useOnrush();

test.for(['/healthz', '/readyz'])('%s is public, and does not look at credentials', async (path) => {
  expect(await outcomeOf(anonymous.get(path))).toBe(200);
  expect(await outcomeOf(new Client(shop.server, 'wrong').get(path))).toBe(200);
});

test("each bucket of the answers' times counts those of the buckets before it", async () => {
  await outcomeOf(shop.get('/v1/refunds'));
  const samples = await scrape(shop.server);
  const series = (part: string, labels = '') => `onrush_answer_seconds_${part}{operation="listRefunds"${labels}`;
  const counts = Object.keys(samples).flatMap((name) => (name.startsWith(series('bucket')) ? samples[name] : []));
  expect(counts).toEqual(counts.toSorted((one, other) => one - other));
  expect([samples[series('bucket', ',le="+Inf"}')], samples[series('count', '}')]]).toEqual([1, 1]);
});

test('the audit can be narrowed to one campaign', async () => {
  const sale = await shop.create(flashSale());
  await shop.pay(await buyer().win(sale));
  expect(await shop.read('/v1/audit', { campaignId: sale.id })).toEqual({ ok: true, problems: [], warnings: [] });
});

test('the audit does not vouch for a campaign that does not exist', async () => {
  expect(await outcomeOf(shop.get('/v1/audit', { campaignId: 'missing' }))).toBe('not_found');
});

test('/docs is a public page', async () => {
  const response = await fetch(`${shop.server.url}/docs`);
  expect([response.status, response.headers.get('content-type')]).toEqual([200, expect.stringContaining('text/html')]);
});

describe('the OpenAPI document', () => {
  const load = () => loadApiDocument(shop.server.url);

  test('gives each operation a name of its own, a summary and its security', async () => {
    const operations = Object.values((await load()).document.paths).flatMap(Object.values);
    expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
    expect(operations.filter(({ operationId, summary, security }) => !(operationId && summary && security))).toEqual(
      [],
    );
  });

  test('has no reference that leads nowhere', async () => {
    const { document } = await load();
    const names = [...JSON.stringify(document).matchAll(/"\$ref":"(?:#\/components\/schemas\/)?(.*?)"/g)];
    expect(Object.keys(document.components.schemas)).toEqual(expect.arrayContaining(names.map(([, name]) => name)));
  });

  test.for([
    ['/v1/campaigns', flashSale({ startsAt: '2020-06-18T20:00:00+08:00', audience: { id: 'nobody' } }), 201],
    ['/v1/campaigns', groupBuy({ discount: { type: 'amount_off', amount: 1 } }), 201],
    ['/v1/campaigns', redPacket({ senderId: '7' }), 201],
    ['/v1/campaigns', flashSale({ items: undefined }), 400],
    ['/v1/campaigns', flashSale({ items: [] }), 400],
    ['/v1/campaigns', flashSale({ price: 19.99 }), 400],
    ['/v1/campaigns', flashSale({ colour: 'red' }), 400],
    ['/v1/campaigns/{id}/claims', { buyerId: '7', quantity: 2 }, 404],
    ['/v1/campaigns/{id}/bulk-claims', {}, 400],
    ['/v1/campaigns/{id}/bulk-claims', { claims: [{}] }, 400],
    ['/v1/orders/{id}/refund', {}, 400],
  ])('agrees with the server on a body for %s (case %#)', async ([template, body, status]) => {
    const [{ schemaAt }] = await Promise.all([load(), shop.nobody()]);
    const validate = schemaAt('paths', template, 'post', 'requestBody', 'content', 'application/json', 'schema');
    expect(validate(JSON.parse(JSON.stringify(body)))).toBe(status !== 400);
    expect((await shop.post(template.replace('{id}', 'x'), body)).status).toBe(status);
  });

  test.for([flashSale({ startsAt: '2020-06-18T20:00+08:00' }), redPacket({ senderId: 7 })])(
    'gives a value one form, and the server takes its others too (case %#)',
    async (body) => {
      expect((await load()).schemaAt('components', 'schemas', 'NewCampaign')(body)).toBe(false);
      expect((await shop.post('/v1/campaigns', body)).status).toBe(201);
    },
  );

  test.for(['/v1/campaigns/{id}/claims', '/v1/orders/{id}/cancel'])(
    'asks for no body where %s needs none',
    async (path) => {
      expect((await load()).document.paths[path].post.requestBody?.required).toBeFalsy();
    },
  );
});
