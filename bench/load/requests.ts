import type { Buyer } from './buyers.js';

/** A raw HTTP request. Its host is fixed, so that every design gets the same bytes whatever its port. */
export function post(path: string, bearer: string, body: object, headers: Record<string, string> = {}): string {
  const json = JSON.stringify(body);
  return [
    `POST ${path} HTTP/1.1`,
    'Host: localhost',
    `Authorization: Bearer ${bearer}`,
    'Content-Type: application/json',
    `Content-Length: ${Buffer.byteLength(json)}`,
    ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`),
    '',
    json,
  ].join('\r\n');
}

export const get = (path: string, bearer: string | undefined): string =>
  `GET ${path} HTTP/1.1\r\nHost: localhost\r\n${bearer ? `Authorization: Bearer ${bearer}\r\n` : ''}\r\n`;

export const claimRequest = (campaignId: string, buyer: Buyer, body = {}, headers?: Record<string, string>) =>
  post(`/v1/campaigns/${campaignId}/claims`, buyer.token, body, headers);

/** Joins requests in the form that `drive.lua` reads. */
export const packRequests = (requests: string[]) => Buffer.concat(requests.map((text) => Buffer.from(`${text}\0`)));
