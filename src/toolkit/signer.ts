import { createHmac, createSecretKey, type KeyObject, timingSafeEqual } from 'node:crypto';

export const signatureLength = 16;

/** Signatures of 96 bits, in base64url. */
export class Signer {
  readonly #key: KeyObject;

  constructor(secret: string) {
    this.#key = createSecretKey(Buffer.from(secret));
  }

  sign(text: string): string {
    return createHmac('sha256', this.#key).update(text).digest('base64url').slice(0, signatureLength);
  }

  verify(text: string, signature: string): boolean {
    const given = Buffer.from(signature);
    return given.length === signatureLength && timingSafeEqual(given, Buffer.from(this.sign(text)));
  }
}
