import { once } from 'node:events';
import { type RequestOptions, request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { buyerToken } from '../support/buyer-token.js';

/** For what `fetch` cannot choose: the connection, and the address that it comes from. */
export async function call(url: string, options: RequestOptions = {}) {
  const [response] = await once(request(url, { agent: false, ...options }).end(), 'response');
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

export const claimOptions = (buyerId: string) => ({
  method: 'POST',
  headers: { authorization: `Bearer ${buyerToken(buyerId)}` },
});

/** Resolves once the server has the claim's head. The function that it gives sends the body, and gives the status. */
export async function beginClaim({ url }, { id }, buyerId: string): Promise<() => Promise<number>> {
  const { method, headers } = claimOptions(buyerId);
  const claim = request(`${url}/v1/campaigns/${id}/claims`, {
    method,
    agent: false,
    headers: { ...headers, 'content-type': 'application/json', 'content-length': 2, expect: '100-continue' },
  });
  await once(claim, 'continue');
  return async () => (await once(claim.end('{}'), 'response'))[0].resume().statusCode;
}

export async function isListening({ url }): Promise<boolean> {
  const { hostname, port } = new URL(url);
  const socket = connect(Number(port), hostname);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
