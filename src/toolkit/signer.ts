import { hash, timingSafeEqual } from 'node:crypto';

export const signatureLength = 16;

/**
 * Signatures of 96 bits, in base64url: the start of the SHA-256 of the secret and the text. Nobody can extend a hash of
 * which 160 bits are kept back, and Node takes several times as long for an HMAC.
 */
export class Signer {
  readonly #secret: string;

  constructor(secret: string) {
    this.#secret = secret;
  }

  sign(text: string): string {
    return hash('sha256', this.#secret + text, 'base64url').slice(0, signatureLength);
  }

  verify(text: string, signature: string): boolean {
    const given = Buffer.from(signature);
    return given.length === signatureLength && timingSafeEqual(given, Buffer.from(this.sign(text)));
  }
}
