import { unchangedHeader } from '../../protocol/unchanged.js';
import type { Api } from '../services.js';

/** For a list of origins, or `*`. Gives nothing if an entry is not an origin as browsers send it. */
export function toOrigins(list: string): string[] | undefined {
  const origins = list.split(',').map((entry) => entry.trim());
  const isOrigin = (entry: string): boolean => URL.parse(entry)?.origin === entry && !entry.includes('*');
  return list === '*' || origins.every(isOrigin) ? origins : undefined;
}

/** Never with credentials, and never the header that defends against CSRF: cookies are for Onrush's own pages. */
export async function allowOrigins(api: Api, origins: string[]): Promise<void> {
  await api.register((await import('@fastify/cors')).default, {
    origin: origins,
    methods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'],
    allowedHeaders: ['Authorization', 'Content-Type', 'Idempotency-Key', 'If-Match', 'If-None-Match', 'X-Request-Id'],
    exposedHeaders: ['Retry-After', 'ETag', 'X-Request-Id', unchangedHeader],
    maxAge: 7200,
    strictPreflight: false,
  });
}
