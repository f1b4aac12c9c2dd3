import { textOf } from '../../src/admission/captcha/puzzles.js';
import { deriveFrom } from '../../src/database/salt.js';
import { Signer, signatureLength } from '../../src/toolkit/signer.js';

/** The text of an image challenge, worked out from the database's salt. */
export async function captchaText(database, { challengeId }): Promise<string> {
  const [{ salt }] = await database.query('SELECT salt FROM onrush_salt');
  const signer = new Signer(deriveFrom(salt)('challenges'));
  return textOf(signer.sign(`secret of ${challengeId.slice(0, -signatureLength)}`));
}
