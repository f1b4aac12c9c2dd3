import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { buyerToken } from '../support/buyer-token.js';

function requestText({ id }, { buyerId, ...fields }, isLast: boolean): string {
  const body = JSON.stringify(fields);
  return [
    `POST /v1/campaigns/${id}/claims HTTP/1.1`,
    'Host: onrush',
    `Authorization: Bearer ${buyerToken(buyerId)}`,
    'Content-Type: application/json',
    `Content-Length: ${body.length}`,
    `Connection: ${isLast ? 'close' : 'keep-alive'}`,
    '',
    body,
  ].join('\r\n');
}

/** Opens a connection and sends the claims in one write, so that they share a batch. Gives each answer's status. */
export async function claimOnNewConnection({ url }, campaign, claims): Promise<number[]> {
  const { hostname, port } = new URL(url);
  const socket = connect(Number(port), hostname);
  socket.write(claims.map((claim, place) => requestText(campaign, claim, place === claims.length - 1)).join(''));
  return [...(await text(socket)).matchAll(/HTTP\/1\.1 (\d{3})/g)].map(([, status]) => Number(status));
}
