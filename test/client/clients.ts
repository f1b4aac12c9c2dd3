import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { createClient, signBuyerToken, unwrap } from 'onrush/client';
import { loopback } from '../support/servers/free-port.js';
import { apiKey, buyerSecret } from '../support/servers/onrush.js';

/** Clients of the first of the servers, which may start later. */
export function clientsOf(servers) {
  const url = () => servers[0].url;
  const shop = (options = {}) => createClient({ url: url(), token: apiKey, ...options });
  const buyer = (buyerId, options = {}) => shop({ token: signBuyerToken(buyerSecret, buyerId), ...options });
  const open = async (campaign) => unwrap(await shop().createCampaign(campaign)).id;
  return { url, shop, buyer, open };
}

/** A server that notes each request, and answers as told: `[status, headers, body]`, or not at all. */
export async function startListener({ onTestFinished }, answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const noted = { method, url, headers, body: await buffer(request), atMs: performance.now() };
    const [status, answerHeaders, body] = answer(requests.push(noted), noted) ?? [];
    if (status) response.writeHead(status, answerHeaders).end(body);
  });
  await once(server.listen(0, loopback), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://${loopback}:${server.address().port}`, requests };
}
