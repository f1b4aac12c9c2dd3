import { randomInt, randomUUID } from 'node:crypto';
import { type Answer, bodyOf, Client } from './client.js';

export const password = 'correct horse battery';

/** Lets each browser have an address of its own, and so its own limit on log-ins. */
export const behindProxy = { ONRUSH_TRUST_PROXY: 'loopback' };

export const tokenOf = (link: string) => link.trim().split('#')[1];

/** Keeps cookies, and sends the header that defends against CSRF. */
export class Browser extends Client {
  readonly cookies = new Map<string, string>();
  headers: object = { 'x-onrush-csrf': '1', 'x-forwarded-for': `10.${[1, 2, 3].map(() => randomInt(256)).join('.')}` };

  async send(method: string, path: string, body?: unknown, headers = {}): Promise<Answer> {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    const answer = await super.send(method, path, body, { cookie, ...this.headers, ...headers });
    for (const line of answer.headers.getSetCookie()) {
      const [name, value] = line.split(/[=;]/);
      this.cookies.set(name, value);
    }
    return answer;
  }

  /** Another browser with a copy of these cookies. */
  copy(server = this.server) {
    const copy = new Browser(server);
    for (const [name, value] of this.cookies) copy.cookies.set(name, value);
    return copy;
  }

  logIn(name: string, given = password) {
    return this.post('/v1/session', { name, password: given });
  }

  accept(link: string, fields = {}) {
    return this.post('/v1/links/accept', { token: tokenOf(link), password, ...fields });
  }
}

export const invite = (shop: Client, role: string, name: string = randomUUID()) =>
  bodyOf(shop.post('/v1/operators', { name, role }), 201);

/** An operator who has accepted an invitation, with the browser that is logged in by it. */
export async function newOperator(shop: Client, role: string) {
  const { link, id, name } = await invite(shop, role);
  const browser = new Browser(shop.server);
  await bodyOf(browser.accept(link.path), 201);
  return { id, name, browser };
}

export async function newKey(shop: Client, ...scopes: string[]) {
  const key = await bodyOf(shop.post('/v1/keys', { name: scopes.join(), scopes }), 201);
  return { ...key, client: new Client(shop.server, key.secret) };
}
