import { Challenges } from '../../src/admission/captcha/challenges.js';
import { Passes } from '../../src/admission/passes.js';
import { readSalt } from '../../src/database/salt.js';
import { sqliteDialect } from '../../src/database/sqlite/dialect.js';
import { Signer } from '../../src/toolkit/signer.js';

/** Passes and challenges as the server would have made them so many seconds ago. */
export async function madeSecondsAgo(database, seconds: number) {
  const [{ salt }] = await database.query('SELECT salt FROM onrush_salt');
  const then = { dialect: sqliteDialect, now: () => Date.now() - seconds * 1000, query: async () => [salt] };
  const derive = await readSalt(then);
  return {
    pass: ({ id }, buyerId) => new Passes(new Signer(derive('passes'))).issue(id, buyerId, then.now()),
    challenge: ({ id, createdAt }, buyerId) =>
      new Challenges(then, new Signer(derive('challenges'))).pose({
        captcha: 'pow',
        campaignId: `${id} ${Date.parse(createdAt)}`,
        buyerId,
      }),
  };
}
