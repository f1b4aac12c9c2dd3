import type { Buyer } from './buyers.js';

type Headers = Record<string, string>;

/** A raw HTTP request. Its host is fixed, so that every design gets the same bytes whatever its port. */
export function request(methodAndPath: string, headers: Headers, body = ''): string {
  let head = `${methodAndPath} HTTP/1.1\r\nHost: localhost\r\n`;
  for (const name in headers) head += `${name}: ${headers[name]}\r\n`;
  return `${head}\r\n${body}`;
}

const bearing = (bearer: string | undefined): Headers => (bearer ? { Authorization: `Bearer ${bearer}` } : {});

export function post(path: string, bearer: string | undefined, body: object, headers: Headers = {}): string {
  const json = JSON.stringify(body);
  const about = { 'Content-Type': 'application/json', 'Content-Length': String(Buffer.byteLength(json)) };
  return request(`POST ${path}`, { ...bearing(bearer), ...about, ...headers }, json);
}

export const get = (path: string, bearer?: string): string => request(`GET ${path}`, bearing(bearer));

export const claimRequest = (campaignId: string, buyer: Buyer, body = {}, headers?: Headers) =>
  post(`/v1/campaigns/${campaignId}/claims`, buyer.token, body, headers);

/** Joins requests in the form that `drive.lua` reads. */
export const packRequests = (requests: string[]) => Buffer.concat(requests.map((text) => Buffer.from(`${text}\0`)));
