import type { FastifyReply } from 'fastify';
import { type Html, html } from './html.js';

export interface Page {
  title: string;
  body: Html;
  /** For a page that waits for something: it loads itself again. */
  waiting?: boolean;
  /** For a page that only passes the browser on. */
  onTo?: string;
}

export const sendPage = (reply: FastifyReply, { title, body, waiting, onTo }: Page): FastifyReply =>
  reply
    .type('text/html; charset=utf-8')
    .header('cache-control', 'no-store')
    .header(
      'content-security-policy',
      "default-src 'none'; style-src 'self'; form-action 'self'; frame-ancestors 'none'",
    )
    .send(
      html`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
${waiting && html`<meta http-equiv="refresh" content="2">`}
${onTo && html`<meta http-equiv="refresh" content="0; url=${onTo}">`}
<title>${title} · Corner Shop</title>
<link rel="stylesheet" href="/style.css">
<nav><a href="/">Corner Shop</a><a href="/orders">Orders</a><a href="/account">Account</a></nav>
<main><h1>${title}</h1>${body}</main>
</html>`.text,
    );
