import { urlToHttpOptions } from 'node:url';
import { invalidField, type Refusal } from '../../protocol/problems.js';
import { namesForbiddenAddress } from './forbidden-addresses.js';

const mask = '***';

const forbidden = invalidField('url', "must not be a link-local address, or a cloud's metadata service");
const masked = invalidField(
  'url',
  `has ${mask} for its password, which stands for the old one only at the same origin and user`,
);
const badEscape = invalidField('url', 'must have % written as %25 in its user and password');

export function withoutPassword(url: string): string {
  const shown = new URL(url);
  if (shown.password === '') return url;
  shown.password = mask;
  return shown.href;
}

/** Gives the URL to store. One that is sent back as it was shown, or with another path, keeps its password. */
export function acceptUrl(given: string, before?: string): string | Refusal {
  const [url, old] = [new URL(given), URL.parse(before ?? '')];
  if (namesForbiddenAddress(given)) return forbidden;
  try {
    urlToHttpOptions(url);
  } catch {
    return badEscape;
  }
  if (url.password !== mask) return given;
  if (old?.origin !== url.origin || old.username !== url.username) return masked;
  url.password = old.password;
  return url.href;
}
