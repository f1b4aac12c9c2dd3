import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { afterAll, expect } from 'vitest';
import { holdMany } from '../races/crowd.js';
import { flashSale } from '../support/campaigns.js';
import { bodyOf } from '../support/client.js';
import { idsOf } from '../support/entries.js';
import { eventually, until } from '../support/eventually.js';
import { loopback } from '../support/servers/free-port.js';

export const accept = (response) => response.end();
export const hang = () => {};
export const answerWith =
  (status: number, body = '', headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(body);

/** Treats a call that carries an event about one of these buyers in this way, and accepts the others. */
export const onlyFor = (buyerPrefix: string, answer) => (response, call) =>
  (call.events.some(({ data }) => data.buyerId.startsWith(buyerPrefix)) ? answer : accept)(response);

/** Delivery is at least once, so a repeat is no fault. */
export const distinct = (values) => [...new Set(values)];

export const orderIdsIn = (events) => distinct(events.map(({ data }) => data.id));

/** Gives the function that starts a receiver on loopback. A test may replace its `answer` at any time. */
export function useReceivers() {
  const servers = [];
  afterAll(() => {
    for (const server of servers) server.close().closeAllConnections();
  });

  return async (answer = accept, { certificate = undefined, port = 0 } = {}) => {
    const receiver = {
      url: '',
      answer,
      calls: [],
      /** The events of the calls that it has answered with 200. */
      taken: [],
      untilTaken: (orders) =>
        until(() => expect(orderIdsIn(receiver.taken)).toEqual(expect.arrayContaining(idsOf(orders)))),
    };
    const listener = async (request, response) => {
      const body = await text(request).catch(() => undefined);
      if (body === undefined) return;
      const payload = JSON.parse(body || '{}');
      const call = { path: request.url, headers: request.headers, body, events: payload.events ?? [payload] };
      receiver.calls.push(call);
      response.on('finish', () => response.statusCode === 200 && receiver.taken.push(...call.events));
      receiver.answer(response, call);
    };
    const server = certificate
      ? https.createServer({ cert: readFileSync(certificate.cert), key: readFileSync(certificate.key) }, listener)
      : http.createServer(listener);
    servers.push(server);
    await once(server.listen(port, loopback), 'listening');
    receiver.url = `${certificate ? 'https' : 'http'}://${loopback}:${server.address().port}/hook`;
    return receiver;
  };
}

/** A subscription to one campaign, a new sale by default, so that tests can share a server. */
export async function subscribe(shop, settings, existing = undefined) {
  const campaign = existing ?? (await shop.create(flashSale({ stock: 10_000 })));
  const request = { transport: settings.url ? 'webhook' : 'amqp', campaignIds: [campaign.id], ...settings };
  const made = await bodyOf(shop.post('/v1/subscriptions', request), 201);
  const path = `/v1/subscriptions/${made.id}`;
  const failures = (query = {}) => shop.list('/v1/deliveries', { subscriptionId: made.id, ...query });
  return {
    ...made,
    campaign,
    path,
    failures,
    hold: (count = 1, buyerPrefix = randomUUID()) => holdMany(shop, campaign, count, buyerPrefix),
    edit: (changes) => bodyOf(shop.patch(path, changes)),
    replay: () => bodyOf(shop.post(`${path}/replay`)),
    untilFailures: (expected) => eventually(failures, expected),
    untilCaughtUp: () => eventually(() => shop.read(path), { backlog: 0 }),
  };
}
