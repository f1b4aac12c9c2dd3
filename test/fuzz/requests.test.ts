import { isIP } from 'node:net';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import type { FastifyRequest } from 'fastify';
import { expect, test } from 'vitest';
import { Refused } from '../../src/http/answers/failures.js';
import { networkOf } from '../../src/http/callers/client-address.js';
import { readBuyerList } from '../../src/http/requests/buyer-list-body.js';
import { expectedVersionOf, idempotencyKeyOf } from '../../src/http/requests/request-headers.js';
import { opaque, toBuyerId } from '../../src/protocol/values.js';
import { fuzz, fuzzGrowth, near, opaqueIds, outcomeOf } from './fuzzing.js';

/** Node gives a header's bytes as Latin-1. */
const withHeader = (name: string, text: string) =>
  ({ headers: { [name]: Buffer.from(text).toString('latin1') } }) as FastifyRequest;
const keyIn = (text: string) => outcomeOf(() => idempotencyKeyOf(withHeader('idempotency-key', text)).idempotencyKey);
const versionIn = (text: string) => outcomeOf(() => expectedVersionOf(withHeader('if-match', text)));
const headers = fc.constantFrom('cart-1', '"a\\"b"', '"3"', 'W/"12"', '*');

fuzz(
  'a key comes back from its quoted form',
  200,
  opaqueIds.filter((key) => !key.includes('\ufffd')),
  (key) => {
    expect(keyIn(`"${key.replace(/["\\]/g, '\\$&')}"`)).toBe(key);
  },
);

fuzz('any header gives a key, its one version, or a refusal', 500, near(headers), (text) => {
  const [key, version] = [keyIn(text), versionIn(text)];
  if (!(key instanceof Refused)) opaque.parse(key);
  if (!(version instanceof Refused))
    expect(text.match(/\d+/g)?.map(Number) ?? text).toEqual(version === undefined ? '*' : [version]);
});

const addresses = fc.oneof(fc.ipV4(), fc.ipV6());

fuzz("a client's port is no part of its network", 200, fc.tuple(addresses, fc.nat(65_535)), ([address, port]) => {
  expect(networkOf(address)).not.toBe('unknown');
  expect(networkOf(isIP(address) === 4 ? `${address}:${port}` : `[${address}]:${port}`)).toBe(networkOf(address));
});

fuzz('any forwarded address has a network, or is unknown', 500, near(addresses, ['::', 'ffff', '0x']), (text) => {
  expect(networkOf(text)).toMatch(/^(unknown|(\d{1,3}\.){3}\d{1,3}|(\d{1,5}:){3}\d{1,5}\/64)$/);
});

fuzzGrowth('a header', 100, fc.oneof(headers, addresses), ['::', '1:', '1.'], (text) => [
  keyIn(text),
  versionIn(text),
  networkOf(text),
]);

async function listIn(body: Buffer, chunkBytes = 4096): Promise<string[] | 'refused'> {
  const chunks = Array.from({ length: Math.ceil(body.length / chunkBytes) }, (_, at) =>
    body.subarray(at * chunkBytes, (at + 1) * chunkBytes),
  );
  const ids: string[] = [];
  try {
    for await (const slice of readBuyerList(Readable.from(chunks))) ids.push(...slice);
    return ids;
  } catch (error) {
    if (error instanceof Refused) return 'refused';
    throw error;
  }
}

function listParsedWhole(body: Buffer): string[] | 'refused' {
  const parsed = outcomeOf(() => JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body)));
  if (!Array.isArray(parsed?.buyerIds) || Object.keys(parsed).length > 1) return 'refused';
  const ids = parsed.buyerIds.map(toBuyerId);
  return ids.includes(undefined) ? 'refused' : ids;
}

const lists = fc
  .tuple(fc.array(fc.oneof(opaqueIds, fc.integer()), { maxLength: 4 }), fc.nat(1))
  .map(([buyerIds, indent]) => JSON.stringify({ buyerIds }, null, indent));
const listPieces = ['\\u0041', 'null', ']}', '",', '\\"', '\v'];

fuzz(
  'a list of buyers is read in any slices as `JSON.parse` reads it whole',
  400,
  fc.tuple(near(lists, listPieces), fc.integer({ min: 1, max: 40 })),
  async ([text, chunkBytes]) => {
    expect(await listIn(Buffer.from(text), chunkBytes)).toEqual(listParsedWhole(Buffer.from(text)));
  },
);

test.each(['{"buyerIds":["a"]}\xe4', '{"buyerIds":[\v]}', '{"buyerIds":["a", ,"b"]}'])(
  '%j is no list',
  async (bytes) => {
    expect(await listIn(Buffer.from(bytes, 'latin1'), 1)).toBe('refused');
  },
);

fuzzGrowth('a list of buyers', 30, lists, listPieces, (text) => listIn(Buffer.from(text)));
