/** Each digest is a trip to another thread, so many are asked for at once. */
const hashesAtOnce = 500;

/** Finds an answer for which the SHA-256 of `challengeId:answer` starts with `bits` zero bits, 32 at most. */
export async function proveWork(challengeId: string, bits: number, signal?: AbortSignal): Promise<string> {
  if (!crypto.subtle) throw new Error('Proof of work needs Web Crypto, which a browser gives only to HTTPS pages.');
  const encoder = new TextEncoder();
  const hash = (answer: number) => crypto.subtle.digest('SHA-256', encoder.encode(`${challengeId}:${answer}`));
  for (let first = 0; ; first += hashesAtOnce) {
    signal?.throwIfAborted();
    const digests = await Promise.all(Array.from({ length: hashesAtOnce }, (_, place) => hash(first + place)));
    const place = digests.findIndex((digest) => Math.clz32(new DataView(digest).getUint32(0)) >= bits);
    if (place >= 0) return String(first + place);
  }
}
