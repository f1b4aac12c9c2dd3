// For a longer run: SEED=any ROUNDS=100 npm run test:all -- test/generated

import { expect, test } from 'vitest';
import { fillSampleShop, readSampleShop } from '../formats/sample-shop.js';
import { useReceivers } from '../notifications/receivers.js';
import { answerCheckOf, loadApiDocument } from '../support/api-document.js';
import { buyerToken } from '../support/buyer-token.js';
import { flashSale, groupBuy, redPacket } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';
import { idsOf } from '../support/entries.js';
import { engine } from '../support/fresh-database.js';
import { behindProxy, invite, newOperator, password, tokenOf } from '../support/operators.js';
import { Random } from '../support/random.js';
import { useOnrush } from '../support/running-onrush.js';
import { apiKey } from '../support/servers/onrush.js';
import { operationsOf, requestFor } from './requests.js';

const seed = process.env.SEED ?? engine;
const rounds = Number(process.env.ROUNDS ?? 2);

const { shop, servers, database } = useOnrush({ env: behindProxy });
const startReceiver = useReceivers();

/** Records in every state for the requests to name. Every webhook goes to this test's own receiver. */
async function knownValues(): Promise<Record<string, unknown[]>> {
  await fillSampleShop(servers[0], database);
  const shown = await readSampleShop(shop);
  const { url } = await startReceiver();
  for (const { id } of shown.subscriptions) await bodyOf(shop.patch(`/v1/subscriptions/${id}`, { url }));
  const lists = Object.entries(shown).filter(([, list]) => Array.isArray(list));
  const ids = Object.fromEntries(lists.map(([name, list]) => [name, idsOf(list)]));
  const [skus, buyers, urls] = [['new', '43', '42'], ['holder', 'leader', 'member', 'lucky', 'ann', 7], [url]];
  return {
    ...ids,
    ...{
      storefront: ids.campaigns,
      campaignId: ids.campaigns,
      orderId: ids.orders,
      teamId: ids.teams,
      after: ids.orders,
      audienceId: ids.audiences,
      memberAudienceId: ids.audiences,
    },
    ...{ deliveries: idsOf(await shop.list('/v1/deliveries')), items: skus, sku: skus, buyerId: buyers, buyers },
    ...{ currency: ['CNY'], amount: [9900, 7920], total: [1000], url: urls, imageUrl: urls, checkoutUrl: urls },
    file: ['sku,price,stock\n42,9.90,5', 'sku;title;price;stock\nnew;"a\0";1e9;-1', 'buyerId\nann\n"', 'PK\x03\x04'],
    ...{ password: [password], 'if-match': ['1', '2'], 'idempotency-key': ['cart', 'create', 'other'] },
  };
}

/** Requests void, pause, block and end what they find, so each round begins with something on sale, a session and a link. */
async function beginRound(known: Record<string, unknown[]>, round: number): Promise<object[]> {
  const settings = { claimsEnabled: true, rolloutPercent: 100, buyerRate: null, addressRate: null };
  await bodyOf(shop.patch('/v1/settings', settings));
  await bodyOf(shop.delete('/v1/buyers/ann/block'), 204);
  const campaign = await shop.create([flashSale, groupBuy, redPacket][round % 3]({ id: `round-${round}` }));
  known.campaigns.push(campaign.id);
  known.orders.push((await shop.win(campaign, { buyerId: 'ann' })).id);
  const { browser, name } = await newOperator(shop, 'owner');
  Object.assign(known, { name: [name], token: [tokenOf((await invite(shop, 'viewer')).link.path)] });
  const [byShop, byBuyer] = [apiKey, buyerToken(`buyer-${round}`)].map((token) => ({
    authorization: `Bearer ${token}`,
  }));
  const byOperator = { cookie: [...browser.cookies].map((pair) => pair.join('=')).join('; ') };
  return [byShop, byShop, byShop, byBuyer, byOperator].map((caller) => ({ ...browser.headers, ...caller }));
}

/** Throws on a 5xx, and on an answer that the document does not allow. Gives the body of a success. */
async function send(request: ReturnType<typeof requestFor>, caller: object) {
  const [{ url, output }] = servers;
  const { method, path, query, body } = request;
  const response = await fetch(url + path + query, { method, headers: { ...request.headers, ...caller }, body });
  const { status, headers } = response;
  const text = await response.text();
  const context = `${JSON.stringify(request).slice(0, 3000)} got ${text.slice(0, 500)}`;
  if (status >= 500) expect.fail(`${context}\n${output().slice(-3000)}`);
  const answer = /[/+]json/.test(headers.get('content-type') ?? '') ? JSON.parse(text) : text;
  const check = await answerCheckOf(url);
  expect(() => check(method, path, { status, headers, body: answer }), context).not.toThrow();
  return status < 300 ? answer : undefined;
}

const timeout = 180_000 + rounds * 60_000;

test(`no request made from the OpenAPI document gets a 5xx, with the seed ${seed}`, { timeout }, async () => {
  const [{ document }, known] = await Promise.all([loadApiDocument(servers[0].url), knownValues()]);
  const operations = operationsOf(document);
  const succeeded = new Set();

  for (let round = 0; round < rounds; round++) {
    const callers = await beginRound(known, round);
    const random = new Random(`${seed} ${round}`);
    // Those with a body have the most to get wrong.
    for (const operation of random.shuffle([...operations, ...operations.filter(({ requestBody }) => requestBody)])) {
      const wrongOneIn = random.pick([4, 20, 1000, 1000]);
      const request = requestFor(operation, { random, known, wrongOneIn, schemas: document.components.schemas });
      const answer = await send(request, random.pick(callers));
      if (answer !== undefined) succeeded.add(operation);
      const list = known[answer?.buyerId ? 'orders' : request.path.split('/')[2]];
      if (answer?.id && list?.includes(answer.id) === false) list.push(answer.id);
    }
  }
  // Requests that all failed validation would show nothing.
  expect(succeeded.size).toBeGreaterThan(operations.length / 3);
});
